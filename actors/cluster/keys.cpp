#include "actors/cluster/keys.hpp"

#include "actors/cluster/openssl.hpp"

#include <fcntl.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/x509v3.h>
#include <unistd.h>

#include <functional>

namespace apiary::cluster {

namespace {

namespace fs = std::filesystem;

using key_ptr = openssl::owned<EVP_PKEY, EVP_PKEY_free>;
using certificate_ptr = openssl::owned<X509, X509_free>;

// Valid from long ago and without end, so that no machine's clock can stop a cluster.
constexpr char valid_from[] = "20000101000000Z";
constexpr char valid_until[] = "99991231235959Z";

struct holder {
  key_ptr key;
  certificate_ptr certificate;
};

struct extension {
  int id;
  const char* value;
};

bool add_extension(X509* certificate, extension wanted) {
  const openssl::owned<X509_EXTENSION, X509_EXTENSION_free> made{
      X509V3_EXT_conf_nid(nullptr, nullptr, wanted.id, wanted.value)};
  return made && X509_add_ext(certificate, made.get(), -1);
}

/// Makes a key and its certificate, which signs itself unless there is an `authority`.
result<holder> issue(std::string_view role, const holder* authority,
                     std::initializer_list<extension> extensions) {
  holder made{key_ptr{EVP_EC_gen("P-256")}, certificate_ptr{X509_new()}};
  const holder& issuer = authority ? *authority : made;
  X509* certificate = made.certificate.get();

  std::uint64_t serial = 0;
  bool ok = made.key && certificate
            && RAND_bytes(reinterpret_cast<unsigned char*>(&serial), sizeof serial) == 1;
  // The serial number in the name tells people the credentials of two clusters apart.
  const auto name = fmt::format("Apiary {} {:016x}", role, serial);
  ok =
      ok && X509_set_version(certificate, X509_VERSION_3)
      && ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), serial)
      && ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), valid_from)
      && ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), valid_until)
      && X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                                    reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0)
      && X509_set_issuer_name(certificate, X509_get_subject_name(issuer.certificate.get()))
      && X509_set_pubkey(certificate, made.key.get());
  for (const auto& wanted : extensions)
    ok = ok && add_extension(certificate, wanted);
  if (!ok || X509_sign(certificate, issuer.key.get(), EVP_sha256()) <= 0)
    return fail("Cannot make a certificate: {}", openssl::take_error());
  return made;
}

/// The file has its mode from the start, so a key is never open to others.
result<> write_new_file(const fs::path& path, mode_t mode, const std::function<int(BIO*)>& write) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (file < 0)
    return fail("Cannot create {}: {}", path.string(), std::generic_category().message(errno));
  const openssl::owned<BIO, BIO_free> out{BIO_new_fd(file, BIO_NOCLOSE)};
  const bool written = out && write(out.get()) == 1;
  if (::close(file) != 0 || !written) {
    ERR_clear_error();
    return fail("Cannot write {}: {}", path.string(), std::generic_category().message(errno));
  }
  return {};
}

result<> write_certificate(const fs::path& path, const holder& owner) {
  return write_new_file(path, 0644,
                        [&](BIO* out) { return PEM_write_bio_X509(out, owner.certificate.get()); });
}

result<> write_key(const fs::path& path, const holder& owner) {
  return write_new_file(path, 0600, [&](BIO* out) {
    return PEM_write_bio_PrivateKey(out, owner.key.get(), nullptr, nullptr, 0, nullptr, nullptr);
  });
}

} // namespace

result<> generate_keys(const fs::path& folder) {
  std::error_code failure;
  for (const char* file : {authority_file, certificate_file, key_file})
    if (fs::exists(fs::symlink_status(folder / file, failure)))
      return fail("{} exists already. New keys would lock out the nodes that have the old ones, so "
                  "choose another folder or remove them first",
                  (folder / file).string());
  fs::create_directories(folder, failure);
  if (failure)
    return fail("Cannot create {}: {}", folder.string(), failure.message());

  // The authority's key is not kept: what does not exist cannot be stolen.
  const auto authority = issue("cluster", nullptr,
                               {{NID_basic_constraints, "critical,CA:TRUE,pathlen:0"},
                                {NID_key_usage, "critical,keyCertSign"}});
  if (!authority)
    return tl::unexpected{authority.error()};
  const auto node = issue("node", &*authority,
                          {{NID_basic_constraints, "critical,CA:FALSE"},
                           {NID_key_usage, "critical,digitalSignature"},
                           {NID_ext_key_usage, "serverAuth,clientAuth"}});
  if (!node)
    return tl::unexpected{node.error()};

  return write_key(folder / key_file, *node)
      .and_then([&] { return write_certificate(folder / certificate_file, *node); })
      .and_then([&] { return write_certificate(folder / authority_file, *authority); });
}

} // namespace apiary::cluster
