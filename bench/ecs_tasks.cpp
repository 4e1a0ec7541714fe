#include "bench/ecs_tasks.hpp"

#include "world/ecs/schedule.hpp"

namespace apiary::bench {
namespace {

struct place {
  static constexpr std::string_view name = "bench:place";
  double x = 0;
  double y = 0;
  double z = 0;

  std::uint64_t sum() const { return static_cast<std::uint64_t>(x + y + z); }
};

struct pace {
  static constexpr std::string_view name = "bench:pace";
  double x = 1;
  double y = 2;
  double z = 3;
};

struct mark {
  static constexpr std::string_view name = "bench:mark";
  std::uint64_t value = 0;
};

template <std::size_t Kind>
struct counter {
  static constexpr std::string_view name =
      std::array{"bench:first", "bench:second", "bench:third", "bench:fourth"}[Kind];
  std::uint64_t value = 0;
};

constexpr auto advance = [](place& at, const pace& by) {
  at.x += by.x;
  at.y += by.y;
  at.z += by.z;
};

/// In no order, like those of a real world.
uuid id_of(std::uint64_t number) {
  return {scramble(number), scramble(~number)};
}

void build(ecs::schedule& systems) {
  ensure(systems.build().has_value(), "the systems of a task have no order");
}

class with_movers : public ecs_task {
public:
  with_movers() {
    for (std::uint64_t number = 0; number < ecs_rows; ++number)
      movers.push_back(
          world.spawn(id_of(number), ecs::bundle::of(place{static_cast<double>(number)}, pace{})));
  }

  std::uint64_t sum() const override {
    std::uint64_t total = 0;
    world.for_each_row([&](ecs::row_ref row) {
      const auto* marked = row.find<mark>();
      total += row.get<place>().sum() * (marked != nullptr ? marked->value : 1);
    });
    return total;
  }

protected:
  ecs::store world;
  std::vector<ecs::entity> movers;
};

class iterating final : public with_movers {
public:
  iterating() {
    systems_.add("advance", [](ecs::query<place, const pace> all) { all.for_each(advance); });
    build(systems_);
  }

  void step() override { systems_.run(world, inline_pool()); }

private:
  ecs::schedule systems_{"Iterate"};
};

class plain_iterating final : public ecs_task {
public:
  plain_iterating() : paces_(ecs_rows) {
    for (std::uint64_t number = 0; number < ecs_rows; ++number)
      places_.push_back({static_cast<double>(number)});
  }

  void step() override {
    for (std::size_t row = 0; row < ecs_rows; ++row)
      advance(places_[row], paces_[row]);
  }

  std::uint64_t sum() const override {
    std::uint64_t total = 0;
    for (const auto& at : places_)
      total += at.sum();
    return total;
  }

private:
  std::vector<place> places_;
  std::vector<pace> paces_;
};

class changing final : public with_movers {
public:
  void step() override {
    marked_ = !marked_;
    for (std::uint64_t number = 0; number < ecs_rows; ++number) {
      if (marked_) {
        added_.set(mark{number});
        world.add(movers[number], added_);
      } else {
        world.remove(movers[number], ecs::component_id<mark>());
      }
    }
  }

private:
  ecs::bundle added_;
  bool marked_ = false;
};

class commanding final : public with_movers {
public:
  commanding() {
    turns_[0].add("mark", [](ecs::query<const place> all) {
      all.for_each([](const ecs::visited_row& row, const place& at) {
        row.commands().add(row.id(), mark{static_cast<std::uint64_t>(at.x)});
      });
    });
    turns_[1].add("unmark", [](ecs::query<const mark> marked) {
      marked.for_each(
          [](const ecs::visited_row& row, const mark&) { row.commands().remove<mark>(row.id()); });
    });
    std::ranges::for_each(turns_, build);
  }

  void step() override { turns_[steps_++ % 2].run(world, inline_pool()); }

private:
  std::array<ecs::schedule, 2> turns_{ecs::schedule{"Mark"}, ecs::schedule{"Unmark"}};
  std::size_t steps_ = 0;
};

class scheduling final : public with_movers {
public:
  scheduling() {
    add_kind<0>();
    add_kind<1>();
    add_kind<2>();
    add_kind<3>();
    build(systems_);
  }

  void step() override { systems_.run(world, inline_pool()); }

  std::uint64_t sum() const override {
    std::uint64_t all = 0;
    for (const auto kind : {sum_of<0>(), sum_of<1>(), sum_of<2>(), sum_of<3>()})
      all = fold_into(all, kind);
    return all;
  }

private:
  static constexpr std::uint64_t kinds = 4;
  static constexpr std::uint64_t counting_rows = 32;

  template <std::size_t Kind>
  void add_kind() {
    for (auto row = Kind; row < counting_rows; row += kinds)
      world.spawn(id_of(ecs_rows + row),
                  ecs::bundle::of(counter<Kind>{row}, counter<(Kind + 1) % kinds>{row}));
    for (auto number = Kind; number < ecs_systems; number += kinds) {
      auto& system = systems_.add(std::to_string(number), [number](ecs::query<counter<Kind>> all) {
        all.for_each(
            [number](counter<Kind>& count) { count.value = fold_into(count.value, number); });
      });
      if (number >= kinds)
        system.after(std::to_string(number - kinds));
    }
  }

  template <std::size_t Kind>
  std::uint64_t sum_of() const {
    std::uint64_t total = 0;
    world.for_each_row([&](ecs::row_ref row) {
      if (const auto* count = row.find<counter<Kind>>())
        total += count->value;
    });
    return total;
  }

  ecs::schedule systems_{"Count"};
};

} // namespace

std::unique_ptr<ecs_task> iterating_task() {
  return std::make_unique<iterating>();
}

std::unique_ptr<ecs_task> plain_iterating_task() {
  return std::make_unique<plain_iterating>();
}

std::unique_ptr<ecs_task> changing_task() {
  return std::make_unique<changing>();
}

std::unique_ptr<ecs_task> commanding_task() {
  return std::make_unique<commanding>();
}

std::unique_ptr<ecs_task> scheduling_task() {
  return std::make_unique<scheduling>();
}

} // namespace apiary::bench
