#pragma once

// What C++ needs in order to use OpenSSL: ownership, and errors as text.

#include <openssl/err.h>

#include <memory>
#include <string>
#include <system_error>

namespace apiary::cluster::openssl {

template <auto Free>
struct deleter {
  void operator()(auto* object) const { Free(object); }
};

template <class T, auto Free>
using owned = std::unique_ptr<T, deleter<Free>>;

/// Empties this thread's queue of errors, and describes the one that caused the others.
inline std::string take_error() {
  const auto code = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(code))
    return std::generic_category().message(ERR_GET_REASON(code));
  const char* reason = ERR_reason_error_string(code);
  return reason ? reason : "unknown TLS error";
}

} // namespace apiary::cluster::openssl
