#include "bench/figures.hpp"

#include <fmt/format.h>

#include <fstream>

namespace apiary::bench {
namespace {

struct ledger {
  std::ofstream file;
  std::string scene;
};

ledger& open_ledger() {
  static ledger kept;
  return kept;
}

} // namespace

void series::print(std::string_view label, std::string_view target) const {
  const auto spread = values_.size() > 1
                          ? fmt::format("({:.2f} to {:.2f})  ", values_.front(), values_.back())
                          : "";
  fmt::print("  {:<52} {:>9.2f}  {}{}\n", label, median(), spread, target);
  auto& [file, scene] = open_ledger();
  file << fmt::format("{}\t{}\t{}\t{}\t{}\t{}\n", scene, label, median(), values_.front(),
                      values_.back(), target)
       << std::flush;
}

void print_figure(std::string_view label, double value, std::string_view target) {
  series single;
  single.add(value);
  single.print(label, target);
}

void file_figures(const std::filesystem::path& file, std::string_view scene) {
  open_ledger() = {std::ofstream{file, std::ios::app}, std::string{scene}};
}

} // namespace apiary::bench
