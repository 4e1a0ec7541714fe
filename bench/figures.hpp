#pragma once

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <vector>

namespace apiary::bench {

// A target is empty, or "at most N", "under N", "at least N" or "none".

/// One figure of each round.
class series {
public:
  void add(double value) { values_.insert(std::ranges::upper_bound(values_, value), value); }

  double median() const { return values_.at(values_.size() / 2); }

  void print(std::string_view label, std::string_view target = {}) const;

private:
  std::vector<double> values_;
};

/// For one that is taken over all rounds.
void print_figure(std::string_view label, double value, std::string_view target = {});

/// From now on, figures are also appended to `file` as this scene's, for bench/report.js.
void file_figures(const std::filesystem::path& file, std::string_view scene);

} // namespace apiary::bench
