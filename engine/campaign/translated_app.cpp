#include "campaign/translated_app.h"

#include <fmt/core.h>

#include "campaign/app_words.h"
#include "device/embedded/sandbox.h"

namespace capuchin {
namespace {

void check_host(const Host& host) {
  if (host.runtime.empty()) {
    throw Error("CAPUCHIN_RUNTIME is not set; start Capuchin with the script ./capuchin");
  }
  for (const char* name : {"java", "worker.args", "mounts", "platform.index", "redirects.txt"}) {
    if (!std::filesystem::exists(host.runtime / name)) {
      throw Error(fmt::format("{} is missing; `capuchin doctor` says how to mend the set-up",
                              (host.runtime / name).string()));
    }
  }
  if (const auto problem = host.sandbox ? sandbox_problem() : std::nullopt) {
    throw Error(fmt::format(
        "the sandbox cannot work here ({}); --no-sandbox runs the app without it, with access to "
        "your files and network",
        *problem));
  }
}

translate::Translation translated(const Apk& apk, const Host& host) {
  refuse_native_toolkit(apk.manifest, apk.toolkit);
  check_host(host);
  translate::Request request{
      .platform_index = host.runtime / "platform.index",
      .redirects = host.runtime / "redirects.txt",
      .cache_folder = host.cache,
      .repeatable_statics = !std::filesystem::exists(host.runtime / "stock")};
  for (const DexImage& image : apk.dex) request.dex_images.emplace_back(image.bytes);
  try {
    return translate::translate_app(request);
  } catch (const BadInput& damage) {
    throw BadInput(fmt::format("{}: {}", apk.path.string(), damage.what()));
  }
}

std::vector<std::string> class_names(const translate::ProbeTable& probes) {
  std::vector<std::string> names;
  names.reserve(probes.class_count());
  for (std::uint32_t index = 0; index < probes.class_count(); ++index) {
    names.emplace_back(probes.class_at(index).name);
  }
  return names;
}

void add(Ratio& sum, translate::Tally tally) {
  sum.covered += tally.covered;
  sum.total += tally.total;
}

}  // namespace

TranslatedApp::TranslatedApp(const Apk& apk, const Host& host)
    : translation_(translated(apk, host)),
      subject_(subject_of(apk.manifest, class_names(translation_.probes))),
      device_options_{.runtime = host.runtime,
                      .apk = apk.path,
                      .classes = translation_.jar,
                      .probe_count = translation_.probes.probe_count(),
                      .sandbox = host.sandbox} {
  subject_.words = [&apk, code = subject_.code] { return app_words(apk, code); };
}

Limits TranslatedApp::limits() const {
  Limits limits;
  for (const std::string& failure : translation_.failures) limits.add("not translated: " + failure);
  return limits;
}

void TranslatedApp::measure(Bytes probes, Coverage& coverage) const {
  const translate::ProbeTable& table = translation_.probes;
  probes.resize(table.probe_count());
  for (std::uint32_t index = 0; index < table.class_count(); ++index) {
    const std::string_view name = table.class_at(index).name;
    if (is_generated_class(name)) continue;
    CodeCoverage& sum = subject_.code.owns(name) ? coverage.own : coverage.libraries;
    const translate::ClassCoverage counted = table.coverage(index, probes);
    add(sum.lines, counted.lines);
    add(sum.methods, counted.methods);
    add(sum.branches, counted.branches);
  }
  coverage.packages = subject_.code.packages;
  coverage.all_code = subject_.code.all_code;
}

}  // namespace capuchin
