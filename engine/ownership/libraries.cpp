#include "ownership/libraries.h"

#include <algorithm>
#include <array>

#include "model/code/app_code.h"

namespace capuchin::ownership {
namespace {

// The first so many segments; empty if there are fewer.
std::string_view first_segments(std::string_view package, std::ptrdiff_t count) {
  if (std::ranges::count(package, '.') + 1 < count) return {};
  while (std::ranges::count(package, '.') + 1 > count) package = package_of(package);
  return package;
}

}  // namespace

bool is_known_library(std::string_view name) {
  // clang-format off
  constexpr auto libraries = std::to_array<std::string_view>({
      "_COROUTINE", "butterknife", "coil", "coil3", "com.airbnb.lottie",
      "com.android.billingclient", "com.android.tools", "com.android.volley", "com.bumptech.glide",
      "com.fasterxml", "com.google.accompanist", "com.google.android.datatransport",
      "com.google.android.exoplayer2", "com.google.android.material", "com.google.common",
      "com.google.crypto", "com.google.errorprone", "com.google.gson", "com.google.protobuf",
      "com.squareup.moshi", "com.squareup.okhttp", "com.squareup.picasso", "dagger",
      "hilt_aggregated_deps", "io.grpc", "io.ktor", "io.reactivex", "io.sentry", "j$", "java",
      "java$", "javax", "okhttp3", "okio", "org.apache.commons", "org.apache.http",
      "org.bouncycastle", "org.intellij.lang", "org.jetbrains.annotations", "org.json",
      "org.jspecify", "org.koin", "org.reactivestreams", "org.slf4j", "org.xmlpull", "retrofit2",
      "rx", "timber"});
  // clang-format on
  return is_library_class(name) ||
         std::ranges::any_of(libraries, [name](auto library) { return lies_in(name, library); });
}

std::string_view organisation_of(std::string_view package) {
  constexpr auto shared =
      std::to_array<std::string_view>({"airbnb", "android", "apache", "facebook", "google",
                                       "jetbrains", "microsoft", "mozilla", "squareup"});
  constexpr auto hosts =
      std::to_array<std::string_view>({"bitbucket", "codeberg", "com", "edu", "gitee", "github",
                                       "gitlab", "googlecode", "gov", "net", "org", "sourceforge"});
  const std::string_view domain = first_segments(package, 2);
  const std::string_view name = simple_name(domain);
  if (std::ranges::count(shared, name) > 0) return {};
  // Two letters are those of a registry, as in "uk.co" and "net.sf".
  const bool is_host = name.size() <= 2 || std::ranges::count(hosts, name) > 0;
  return is_host ? first_segments(package, 3) : domain;
}

}  // namespace capuchin::ownership
