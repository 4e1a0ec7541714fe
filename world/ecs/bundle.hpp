#pragma once

#include "protocol/result.hpp"
#include "world/ecs/component.hpp"

namespace apiary::ecs {

/// The components of one entity while it is in no table.
class bundle {
public:
  template <class... Components>
  static bundle of(Components... values) {
    bundle made;
    made.set(std::move(values)...);
    return made;
  }

  /// Reads what `table::encode_row` wrote.
  static result<bundle> decode(byte_view data);

  /// Adds components, or replaces those that are there.
  template <class... Components>
  void set(Components... values) {
    (static_cast<array_of<Components>&>(reset(component_id<Components>()))
         .values.push_back(std::move(values)),
     ...);
  }

  template <class T>
  T* find() const {
    auto* values = static_cast<array_of<T>*>(array(component_id<T>()));
    return values != nullptr ? values->values.data() : nullptr;
  }

  const data_set& signature() const { return signature_; }
  component_array* array(data_id id) const;

private:
  component_array& reset(data_id id);

  data_set signature_;
  std::vector<std::pair<data_id, std::unique_ptr<component_array>>> arrays_;
};

} // namespace apiary::ecs
