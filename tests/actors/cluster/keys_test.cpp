#include "actors/cluster/keys.hpp"
#include "actors/cluster/tls.hpp"
#include "tests/actors/cluster/test_cluster.hpp"

#include <doctest/doctest.h>
#include <openssl/ssl.h>

#include <fstream>

namespace apiary::cluster::test {

namespace fs = std::filesystem;

TEST_CASE("new keys load, and only their owner can read the private one") {
  const temporary_folder parent;
  const auto folder = parent.path() / "new" / "keys";
  REQUIRE(generate_keys(folder));
  CHECK(fs::status(folder / key_file).permissions()
        == (fs::perms::owner_read | fs::perms::owner_write));

  const auto credentials = load_credentials(folder);
  REQUIRE(credentials);
  // A machine whose clock is a year behind accepts them too.
  auto a_year_ago = std::time(nullptr) - 365 * 24 * 3600;
  const auto* certificate = SSL_CTX_get0_certificate(credentials->get());
  CHECK(X509_cmp_time(X509_get0_notBefore(certificate), &a_year_ago) < 0);
}

TEST_CASE("keys are never overwritten") {
  const key_folder keys;
  fs::remove(keys.path() / key_file);
  const auto again = generate_keys(keys.path());
  REQUIRE_FALSE(again);
  CHECK(again.error().message.find("ca.pem exists already") != std::string::npos);
  CHECK_FALSE(fs::exists(keys.path() / key_file));
}

TEST_CASE("loading names the file that is wrong") {
  const key_folder keys;
  const key_folder others;
  const auto mix_in = [&](const char* file) {
    fs::copy_file(others.path() / file, keys.path() / file, fs::copy_options::overwrite_existing);
  };
  std::string expected;

  SUBCASE("missing") {
    fs::remove(keys.path() / authority_file);
    expected = "ca.pem: No such file or directory";
  }
  SUBCASE("damaged") {
    std::ofstream{keys.path() / certificate_file} << "not a certificate";
    expected = "node.pem: no start line";
  }
  SUBCASE("another cluster's key") {
    mix_in(key_file);
    expected = "node.key: key values mismatch";
  }
  SUBCASE("another cluster's authority") {
    mix_in(authority_file);
    expected = "node.pem is not valid under";
  }

  const auto loaded = load_credentials(keys.path());
  REQUIRE_FALSE(loaded);
  CHECK_MESSAGE(loaded.error().message.find(expected) != std::string::npos, loaded.error().message);
}

} // namespace apiary::cluster::test
