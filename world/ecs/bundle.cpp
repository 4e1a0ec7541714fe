#include "world/ecs/bundle.hpp"

namespace apiary::ecs {

result<bundle> bundle::decode(byte_view data) {
  decoder in{data};
  bundle decoded;
  for (const auto key : in.read<std::vector<std::uint32_t>>()) {
    const auto id = find_component(key);
    if (!id)
      return fail("an entity has the unknown component {:08x}", key);
    decoded.reset(*id).push_decoded(in);
  }
  if (!in.finished())
    return fail("an entity's components do not fill its {} bytes", data.size());
  return decoded;
}

component_array* bundle::array(data_id id) const {
  for (const auto& [held, values] : arrays_)
    if (held == id)
      return values.get();
  return nullptr;
}

component_array& bundle::reset(data_id id) {
  if (auto* values = array(id)) {
    values->pop();
    return *values;
  }
  signature_.set(id);
  return *arrays_.emplace_back(id, type_of(id).make_array()).second;
}

} // namespace apiary::ecs
