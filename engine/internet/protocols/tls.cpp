#include "internet/protocols/tls.h"

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <array>
#include <map>

#include "base/bytes.h"
#include "internet/protocols/session.h"

namespace capuchin {
namespace {

template <typename T, auto release>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(release), release>>;
using Certificate = Owned<X509, X509_free>;
using Key = Owned<EVP_PKEY, EVP_PKEY_free>;

constexpr std::size_t max_hosts = 256;

std::string last_error() {
  const char* reason = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  return reason == nullptr ? "no reason is known" : reason;
}

void require(bool works) {
  if (!works) throw Error("cannot set up TLS for the simulated internet: " + last_error());
}

Key new_key() {
  Key key(EVP_EC_gen("P-256"));
  require(key != nullptr);
  return key;
}

// Unsigned as yet. It holds at the phone's fixed date and at the real one.
Certificate draft(const char* subject, long serial, const Key& key) {
  Certificate made(X509_new());
  require(made && X509_set_version(made.get(), X509_VERSION_3) == 1 &&
          ASN1_INTEGER_set(X509_get_serialNumber(made.get()), serial) == 1 &&
          ASN1_TIME_set_string_X509(X509_getm_notBefore(made.get()), "20200101000000Z") == 1 &&
          ASN1_TIME_set_string_X509(X509_getm_notAfter(made.get()), "20990101000000Z") == 1 &&
          X509_NAME_add_entry_by_txt(X509_get_subject_name(made.get()), "CN", MBSTRING_ASC,
                                     reinterpret_cast<const unsigned char*>(subject), -1, -1,
                                     0) == 1 &&
          X509_set_pubkey(made.get(), key.get()) == 1);
  return made;
}

void extend(const Certificate& certificate, int kind, const std::string& value) {
  const Owned<X509_EXTENSION, X509_EXTENSION_free> extension(
      X509V3_EXT_conf_nid(nullptr, nullptr, kind, value.c_str()));
  require(extension && X509_add_ext(certificate.get(), extension.get(), -1) == 1);
}

void sign(const Certificate& certificate, const Certificate& issuer, const Key& key) {
  require(X509_set_issuer_name(certificate.get(), X509_get_subject_name(issuer.get())) == 1 &&
          X509_sign(certificate.get(), key.get(), EVP_sha256()) > 0);
}

bool is_numeric(const std::string& host) {
  const Owned<ASN1_OCTET_STRING, ASN1_OCTET_STRING_free> address(a2i_IPADDRESS(host.c_str()));
  return address != nullptr;
}

// HTTP/2 is for the clients that have nothing else, since it takes them more threads.
int choose_protocol(SSL* /*connection*/, const unsigned char** chosen, unsigned char* chosen_size,
                    const unsigned char* offered, unsigned int offered_size, void* /*unused*/) {
  const ByteView known = as_bytes("\x08http/1.1\x02h2");
  const int result =
      SSL_select_next_proto(const_cast<unsigned char**>(chosen), chosen_size, known.data(),
                            static_cast<unsigned int>(known.size()), offered, offered_size);
  return result == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_NOACK;
}

}  // namespace

struct TlsSession::State {
  Owned<SSL, SSL_free> connection;
};

TlsSession::TlsSession(std::unique_ptr<State> state) : state_(std::move(state)) {}
TlsSession::~TlsSession() = default;

std::string TlsSession::decrypt(std::string_view bytes) {
  SSL* connection = state_->connection.get();
  BIO_write(SSL_get_rbio(connection), bytes.data(), static_cast<int>(bytes.size()));
  std::string text;
  std::array<char, 16 << 10> record{};
  ERR_clear_error();
  int count = 0;
  while ((count = SSL_read(connection, record.data(), record.size())) > 0)
    text.append(record.data(), static_cast<std::size_t>(count));
  const int reason = SSL_get_error(connection, count);
  if (reason != SSL_ERROR_WANT_READ && reason != SSL_ERROR_ZERO_RETURN)
    throw ProtocolError(last_error());
  return text;
}

void TlsSession::encrypt(std::string_view text) {
  if (SSL_write(state_->connection.get(), text.data(), static_cast<int>(text.size())) <= 0)
    throw ProtocolError(last_error());
}

std::string TlsSession::take_output() {
  BIO* output = SSL_get_wbio(state_->connection.get());
  std::string bytes(BIO_ctrl_pending(output), '\0');
  BIO_read(output, bytes.data(), static_cast<int>(bytes.size()));
  return bytes;
}

bool TlsSession::is_established() const {
  return SSL_is_init_finished(state_->connection.get()) == 1;
}

std::string TlsSession::key_digest(std::size_t size) const {
  unsigned char* der = nullptr;
  const int der_size = i2d_PUBKEY(SSL_get_privatekey(state_->connection.get()), &der);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned int made = 0;
  const int result = EVP_Digest(der, static_cast<std::size_t>(der_size), digest.data(), &made,
                                size == SHA_DIGEST_LENGTH ? EVP_sha1() : EVP_sha256(), nullptr);
  OPENSSL_free(der);
  require(result == 1);
  return std::string(as_text({digest.data(), made}));
}

struct Authority::State {
  Key key = new_key();
  Certificate own = draft("Capuchin's simulated internet", 1, key);
  std::map<std::string, std::pair<Certificate, Key>> of_hosts;
  long serial = 1;
  Owned<SSL_CTX, SSL_CTX_free> context{SSL_CTX_new(TLS_server_method())};
};

Authority::Authority() : state_(std::make_unique<State>()) {
  extend(state_->own, NID_basic_constraints, "critical,CA:TRUE");
  extend(state_->own, NID_key_usage, "critical,keyCertSign");
  sign(state_->own, state_->own, state_->key);
  SSL_CTX* context = state_->context.get();
  // A session that outlived an install would make the next one's handshake differ.
  require(context != nullptr && SSL_CTX_set_num_tickets(context, 0) == 1);
  SSL_CTX_set_options(context, SSL_OP_NO_TICKET);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_alpn_select_cb(context, choose_protocol, nullptr);
}

Authority::~Authority() = default;

std::string Authority::certificate() const {
  std::string der(static_cast<std::size_t>(i2d_X509(state_->own.get(), nullptr)), '\0');
  auto* next = reinterpret_cast<unsigned char*>(der.data());
  i2d_X509(state_->own.get(), &next);
  return der;
}

std::string Authority::file_name() const {
  return fmt::format("{:08x}.0", X509_subject_name_hash_old(state_->own.get()));
}

std::unique_ptr<TlsSession> Authority::accept(const std::string& host) {
  if (state_->of_hosts.size() > max_hosts) state_->of_hosts.clear();
  auto& [certificate, key] = state_->of_hosts[host];
  if (!certificate) {
    key = new_key();
    certificate = draft("A simulated server", ++state_->serial, key);
    extend(certificate, NID_subject_alt_name, (is_numeric(host) ? "IP:" : "DNS:") + host);
    extend(certificate, NID_ext_key_usage, "serverAuth");
    sign(certificate, state_->own, state_->key);
  }
  auto session = std::make_unique<TlsSession::State>();
  session->connection.reset(SSL_new(state_->context.get()));
  SSL* connection = session->connection.get();
  require(connection != nullptr && SSL_use_certificate(connection, certificate.get()) == 1 &&
          SSL_use_PrivateKey(connection, key.get()) == 1);
  SSL_set_bio(connection, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  SSL_set_accept_state(connection);
  return std::unique_ptr<TlsSession>(new TlsSession(std::move(session)));
}

}  // namespace capuchin
