#include "actors/cluster/tls.hpp"

#include "actors/cluster/keys.hpp"
#include "actors/cluster/limits.hpp"
#include "actors/cluster/openssl.hpp"
#include "protocol/assert.hpp"

#include <openssl/ssl.h>

#include <algorithm>

namespace apiary::cluster {

namespace {

void restrict_to_mutual_tls(SSL_CTX* context) {
  SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  SSL_CTX_set_max_cert_list(context, limits::handshake_bytes);
  // The fastest cipher where AES is in hardware, and the cheapest key exchange.
  SSL_CTX_set_ciphersuites(context, "TLS_AES_128_GCM_SHA256");
  SSL_CTX_set1_groups_list(context, "X25519");
  // Every connection shows its certificate; none resumes an earlier one.
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context, 0);
  // An encrypted key fails to load instead of prompting on the console.
  SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return 0; });
}

bool trusts_itself(SSL_CTX* context) {
  const openssl::owned<X509_STORE_CTX, X509_STORE_CTX_free> check{X509_STORE_CTX_new()};
  return check
         && X509_STORE_CTX_init(check.get(), SSL_CTX_get_cert_store(context),
                                SSL_CTX_get0_certificate(context), nullptr)
         && X509_verify_cert(check.get()) == 1;
}

} // namespace

result<credentials_ptr> load_credentials(const std::filesystem::path& folder) {
  const auto unusable = [&](const char* file) {
    return fail("Cannot use {}: {}. Every node needs a copy of one folder from \"apiary keygen\"",
                (folder / file).string(), openssl::take_error());
  };
  ERR_clear_error();
  credentials_ptr context{SSL_CTX_new(TLS_method()), SSL_CTX_free};
  if (!context)
    return fail("Cannot set up TLS: {}", openssl::take_error());
  restrict_to_mutual_tls(context.get());

  if (SSL_CTX_load_verify_file(context.get(), (folder / authority_file).c_str()) != 1)
    return unusable(authority_file);
  if (SSL_CTX_use_certificate_chain_file(context.get(), (folder / certificate_file).c_str()) != 1)
    return unusable(certificate_file);
  if (SSL_CTX_use_PrivateKey_file(context.get(), (folder / key_file).c_str(), SSL_FILETYPE_PEM) != 1
      || SSL_CTX_check_private_key(context.get()) != 1)
    return unusable(key_file);
  if (!trusts_itself(context.get()))
    return fail("{} is not valid under {}: they must come from one run of \"apiary keygen\"",
                (folder / certificate_file).string(), (folder / authority_file).string());
  return context;
}

tls_session::tls_session(const credentials_ptr& credentials, side role)
    : ssl_{SSL_new(credentials.get())} {
  BIO* buffers = BIO_new(buffer_method());
  ensure(ssl_ && buffers, "there is memory for a TLS session");
  BIO_set_data(buffers, this);
  BIO_set_init(buffers, 1);
  SSL_set_bio(ssl_, buffers, buffers);
  if (role == side::accepting) {
    SSL_set_accept_state(ssl_);
  } else {
    SSL_set_connect_state(ssl_);
    SSL_do_handshake(ssl_);
  }
}

tls_session::~tls_session() {
  SSL_free(ssl_);
}

result<byte_view> tls_session::decrypt(byte_view input, std::span<std::uint8_t> plain) {
  ensure(plain.size() >= input.size() + record_bytes, "there is room for all that is decrypted");
  input_ = input;
  ERR_clear_error();
  std::size_t size = 0;
  std::size_t added = 0;
  while (SSL_read_ex(ssl_, plain.data() + size, plain.size() - size, &added) == 1)
    size += added;
  if (SSL_get_error(ssl_, 0) != SSL_ERROR_WANT_READ)
    return tl::unexpected{explain_failure()};
  secured_ = secured_ || SSL_is_init_finished(ssl_);
  return plain.first(size);
}

void tls_session::encrypt(byte_view plain) {
  ensure(secured_, "nothing is sent to a stranger");
  // This fails only after a fatal alert, which `decrypt` reports.
  std::size_t written = 0;
  SSL_write_ex(ssl_, plain.data(), plain.size(), &written);
}

error tls_session::explain_failure() {
  distrusted_ = SSL_get_verify_result(ssl_) != X509_V_OK
                || ERR_GET_REASON(ERR_peek_error()) == SSL_R_TLSV1_ALERT_UNKNOWN_CA;
  const auto cause = openssl::take_error();
  return {distrusted_ ? "the credentials are from another cluster" : "TLS failed: " + cause};
}

const BIO_METHOD* tls_session::buffer_method() {
  static const auto method = [] {
    openssl::owned<BIO_METHOD, BIO_meth_free> made{
        BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "buffers")};
    ensure(made != nullptr, "there is memory for a TLS session");
    BIO_meth_set_read(made.get(), [](BIO* bio, char* target, int capacity) {
      auto& input = static_cast<tls_session*>(BIO_get_data(bio))->input_;
      BIO_clear_retry_flags(bio);
      if (input.empty()) {
        BIO_set_retry_read(bio);
        return -1;
      }
      const auto size = std::min<std::size_t>(input.size(), capacity);
      std::copy_n(input.data(), size, reinterpret_cast<std::uint8_t*>(target));
      input = input.subspan(size);
      return static_cast<int>(size);
    });
    BIO_meth_set_write(made.get(), [](BIO* bio, const char* source, int size) {
      auto& output = static_cast<tls_session*>(BIO_get_data(bio))->output_;
      const auto* first = reinterpret_cast<const std::uint8_t*>(source);
      output.insert(output.end(), first, first + size);
      return size;
    });
    BIO_meth_set_ctrl(made.get(), [](BIO*, int command, long, void*) -> long {
      return command == BIO_CTRL_FLUSH;
    });
    return made;
  }();
  return method.get();
}

} // namespace apiary::cluster
