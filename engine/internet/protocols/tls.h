#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace capuchin {

// The server's end of one TLS connection, in memory.
class TlsSession {
 public:
  ~TlsSession();

  // Returns the plain text that is now whole. Throws ProtocolError.
  std::string decrypt(std::string_view bytes);
  void encrypt(std::string_view text);
  // What is to be sent to the client, from the handshake or from encrypt().
  std::string take_output();
  bool is_established() const;
  // Of the server's public key, as a pin has it: SHA-1 if that has this size, and else SHA-256.
  std::string key_digest(std::size_t size) const;

 private:
  friend class Authority;
  struct State;
  explicit TlsSession(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

// A certificate authority that vouches for any host. Its key is new each time and never leaves this
// process, so a phone that trusts it is open to no one else.
class Authority {
 public:
  Authority();
  ~Authority();

  // In DER.
  std::string certificate() const;
  // The name that Android looks for among the system's authorities.
  std::string file_name() const;

  std::unique_ptr<TlsSession> accept(const std::string& host);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace capuchin
