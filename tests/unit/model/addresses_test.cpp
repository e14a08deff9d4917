#include "model/addresses.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

TEST(Addresses, AHostStandsAlone) {
  for (const char* host : {"localhost", "API.example.com", "my_host-1", "10.0.2.2", "::1"})
    EXPECT_TRUE(is_host(host)) << host;
  for (const char* other : {"", "https://a.test", "a.test:8080", "a.test/", "*.test", "a b", "a;b"})
    EXPECT_FALSE(is_host(other)) << other;
}

TEST(Addresses, EachHostIsMadeUnreachableOnce) {
  for (const auto& [given, typed] :
       {std::pair{"https://example.com/", "https://example.com.invalid/"},
        {"ftp://me@nas:21/a", "ftp://me@nas.invalid:21/a"},
        {"user@example.com", "user@example.com.invalid"},
        {"192.168.0.1:80", "192.168.0.1.invalid:80"},
        {"localhost", "localhost.invalid"},
        {"http://[::1]/", "http://[::1].invalid/"}}) {
    EXPECT_EQ(without_real_hosts(given), typed);
    EXPECT_EQ(without_real_hosts(typed), typed);
  }
  for (const char* text : {"", "2.5", "hello world", "10:30", "Secret-123", "03/15/2024"})
    EXPECT_EQ(without_real_hosts(text), text);
}

}  // namespace
}  // namespace capuchin
