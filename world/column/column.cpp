#include "world/column/column.hpp"

#include "protocol/assert.hpp"

namespace apiary {

column::column(const header& about, std::vector<section_ptr> sections)
    : header_{about}, sections_{std::move(sections)}, digest_{digest_of(encoded(about))} {
  ensure(sections_.size() == about.extent.sections(), "a column's sections do not fill its height");
  for (const auto& blocks : sections_)
    digest_ = hash_of(digest_, blocks->content_digest());
}

const shared_bytes& column::client_form(const std::function<bytes(const column&)>& make) const {
  std::call_once(client_form_made_, [&] { client_form_ = std::make_shared<bytes>(make(*this)); });
  return client_form_;
}

} // namespace apiary
