#include "protocol/nbt.hpp"

#include "protocol/reader.hpp"
#include "protocol/unicode.hpp"
#include "protocol/writer.hpp"

#include <algorithm>
#include <utility>

namespace apiary::nbt {
namespace {

enum class tag : std::uint8_t {
  end,
  i8,
  i16,
  i32,
  i64,
  f32,
  f64,
  byte_array,
  string,
  list,
  compound,
  int_array,
  long_array,
};

tag tag_of(const value& element) {
  return static_cast<tag>(element.data.index() + 1);
}

/// Whether this has the form `{"": x}`, in which a list of compounds holds other values.
bool is_wrapper(const value& element) {
  const auto* fields = element.as<compound>();
  return fields != nullptr && fields->size() == 1 && fields->front().name.empty();
}

class decoder {
public:
  explicit decoder(protocol::reader& in) : in_{&in} {}

  tag type() { return static_cast<tag>(in_->u8()); }

  value payload(tag kind, int depth) {
    charge(sizeof(field));
    switch (kind) {
    case tag::i8:
      return {in_->i8()};
    case tag::i16:
      return {in_->i16()};
    case tag::i32:
      return {in_->i32()};
    case tag::i64:
      return {in_->i64()};
    case tag::f32:
      return {in_->f32()};
    case tag::f64:
      return {in_->f64()};
    case tag::byte_array:
      return {array(&protocol::reader::u8)};
    case tag::string:
      return {string()};
    case tag::list:
      return {elements(depth + 1)};
    case tag::compound:
      return {fields(depth + 1)};
    case tag::int_array:
      return {array(&protocol::reader::i32)};
    case tag::long_array:
      return {array(&protocol::reader::i64)};
    case tag::end:
      break;
    }
    in_->refuse(fmt::format("NBT has a value of type {}", static_cast<int>(kind)));
    return {};
  }

private:
  void charge(std::size_t size) {
    used_ += size;
    if (used_ > max_network_bytes)
      in_->refuse(fmt::format("NBT takes more than {} bytes", max_network_bytes));
  }

  void check_depth(int depth) {
    if (depth > max_network_depth)
      in_->refuse(fmt::format("NBT is nested deeper than {}", max_network_depth));
  }

  std::int32_t length() { return in_->within(in_->i32(), 0, INT32_MAX, "NBT length"); }

  template <class Number>
  std::vector<Number> array(Number (protocol::reader::*read_number)()) {
    const std::int32_t size = length();
    charge(size * sizeof(Number));
    std::vector<Number> numbers;
    for (std::int32_t i = 0; i < size && in_->ok(); ++i)
      numbers.push_back((in_->*read_number)());
    return numbers;
  }

  std::string string() {
    const byte_view encoded = in_->raw(in_->u16());
    charge(encoded.size());
    auto decoded = protocol::from_modified_utf8(encoded);
    if (!decoded)
      in_->refuse("an NBT string is not modified UTF-8");
    return std::move(decoded).value_or("");
  }

  list elements(int depth) {
    check_depth(depth);
    const tag kind = type();
    const std::int32_t size = length();
    list out;
    for (std::int32_t i = 0; i < size && in_->ok(); ++i) {
      value element = payload(kind, depth);
      out.push_back(
          std::move(is_wrapper(element) ? std::get<compound>(element.data)[0].content : element));
    }
    return out;
  }

  compound fields(int depth) {
    check_depth(depth);
    compound out;
    for (tag kind = type(); kind != tag::end; kind = type()) {
      std::string name = string();
      out.push_back({std::move(name), payload(kind, depth)});
    }
    return out;
  }

  protocol::reader* in_;
  std::size_t used_ = 0;
};

class encoder {
public:
  explicit encoder(protocol::writer& out) : out_{&out} {}

  void type(tag kind) { out_->u8(static_cast<std::uint8_t>(kind)); }
  void payload(const value& element) { std::visit(*this, element.data); }

  void operator()(std::uint8_t number) { out_->u8(number); }
  void operator()(std::int8_t number) { out_->i8(number); }
  void operator()(std::int16_t number) { out_->i16(number); }
  void operator()(std::int32_t number) { out_->i32(number); }
  void operator()(std::int64_t number) { out_->i64(number); }
  void operator()(float number) { out_->f32(number); }
  void operator()(double number) { out_->f64(number); }

  void operator()(const std::string& content) {
    const bytes encoded = protocol::to_modified_utf8(content, UINT16_MAX);
    out_->u16(static_cast<std::uint16_t>(encoded.size()));
    out_->raw(encoded);
  }

  template <class Number>
  void operator()(const std::vector<Number>& numbers) {
    out_->i32(static_cast<std::int32_t>(numbers.size()));
    for (const Number number : numbers)
      (*this)(number);
  }

  void operator()(const list& elements) {
    const tag first = elements.empty() ? tag::end : tag_of(elements.front());
    const bool uniform =
        std::ranges::all_of(elements, [first](const value& each) { return tag_of(each) == first; });
    const tag kind = uniform ? first : tag::compound;
    type(kind);
    out_->i32(static_cast<std::int32_t>(elements.size()));
    for (const value& element : elements) {
      if (tag_of(element) == kind && !is_wrapper(element)) {
        payload(element);
      } else {
        named("", element);
        type(tag::end);
      }
    }
  }

  void operator()(const compound& fields) {
    for (const auto& [name, content] : fields)
      named(name, content);
    type(tag::end);
  }

private:
  void named(const std::string& name, const value& content) {
    type(tag_of(content));
    (*this)(name);
    payload(content);
  }

  protocol::writer* out_;
};

} // namespace

const value* value::find(std::string_view name) const {
  const auto* fields = as<compound>();
  if (fields == nullptr)
    return nullptr;
  const auto found = std::ranges::find(*fields, name, &field::name);
  return found == fields->end() ? nullptr : &found->content;
}

bool operator==(const value& a, const value& b) {
  return a.data == b.data;
}

value read(protocol::reader& in) {
  decoder source{in};
  return source.payload(source.type(), 0);
}

void write(protocol::writer& out, const value& root) {
  encoder sink{out};
  sink.type(tag_of(root));
  sink.payload(root);
}

} // namespace apiary::nbt
