#include "package/bundle.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/process.h"
#include "package/size_limits.h"
#include "package/zip_writer.h"
#include "resource_types.pb.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view manifest_in_module = "/manifest/AndroidManifest.xml";
constexpr std::chrono::minutes aapt2_timeout{5};

// The bundle's name for each file of an APK.
using Contents = std::map<std::string, std::string_view>;

struct Module {
  Contents resources;  // in protobuf, for aapt2 to convert
  Contents others;

  bool has_only_assets() const {
    return !resources.contains("resources.pb") && !others.contains("classes.dex");
  }
};

std::map<std::string, Module> modules_of(const ZipArchive& bundle) {
  std::map<std::string, Module> modules;
  for (const auto& [name, entry] : bundle.entries()) {
    const std::string module(name.substr(0, name.find('/')));
    if (name.ends_with('/') || !bundle.contains(module + std::string(manifest_in_module))) continue;
    const std::string path(name.substr(module.size() + 1));
    const std::string without_folder = path.substr(path.find('/') + 1);
    if (path.starts_with("manifest/")) {
      modules[module].resources[without_folder] = name;
    } else if (path == "resources.pb" || path.starts_with("res/")) {
      modules[module].resources[path] = name;
    } else if (path.starts_with("dex/") || path.starts_with("root/")) {
      modules[module].others[without_folder] = name;
    } else if (path.starts_with("assets/") || path.starts_with("lib/")) {
      modules[module].others[path] = name;
    }
  }
  if (modules.size() > size_limits::apks)
    throw BadInput(fmt::format("it has more than the limit of {} modules", size_limits::apks));
  if (!modules.contains("base")) throw BadInput("this bundle has no base module");
  // An asset pack is no APK of its own.
  for (auto& [name, module] : modules) {
    if (name != "base" && module.has_only_assets()) modules.at("base").others.merge(module.others);
  }
  std::erase_if(modules, [](const auto& each) {
    return each.first != "base" && each.second.has_only_assets();
  });
  return modules;
}

// Macros, which Material Components bring, are of no use at run time, and Debian's aapt2 refuses
// them.
std::string without_macros(ByteView table_bytes, const std::string& module) {
  resources::Table table;
  if (!table.ParseFromArray(table_bytes.data(), static_cast<int>(table_bytes.size())))
    throw BadInput(fmt::format("the resources of its module {:?} are damaged", module));
  for (resources::Package& package : *table.mutable_packages()) {
    auto& types = *package.mutable_types();
    types.erase(std::remove_if(types.begin(), types.end(),
                               [](const resources::Type& type) { return type.name() == "macro"; }),
                types.end());
  }
  return table.SerializeAsString();
}

void write_apk(const ZipArchive& bundle, const std::string& name, const Module& module,
               const fs::path& apk) {
  const TemporaryFolder work(apk.parent_path());
  ZipWriter proto(work.path() / "proto.apk");
  for (const auto& [path, source] : module.resources) {
    const Bytes file = bundle.extract(source, size_limits::packed_file);
    proto.add(path,
              path == "resources.pb" ? without_macros(file, name) : std::string(as_text(file)));
  }
  std::move(proto).finish();

  const ProcessResult aapt2 = run_process({.arguments = {"aapt2", "convert", "--output-format",
                                                         "binary", "-o", "binary.apk", "proto.apk"},
                                           .folder = work.path()},
                                          aapt2_timeout);
  if (aapt2.status != 0) {
    throw BadInput(fmt::format("aapt2 cannot read the resources of its module {:?}: {}", name,
                               aapt2.output.substr(0, aapt2.output.find('\n'))));
  }

  const MappedFile converted(work.path() / "binary.apk");
  const ZipArchive binary(converted.bytes());
  ZipWriter out(apk);
  for (const auto& [path, entry] : binary.entries())
    out.add(path, as_text(binary.extract(path, size_limits::packed_file)));
  for (const auto& [path, source] : module.others) {
    if (!binary.contains(path))
      out.add(path, as_text(bundle.extract(source, size_limits::packed_file)));
  }
  std::move(out).finish();
}

}  // namespace

std::vector<fs::path> write_module_apks(const ZipArchive& bundle, const fs::path& folder) {
  std::vector<fs::path> apks;
  for (const auto& [name, module] : modules_of(bundle)) {
    apks.push_back(folder / fmt::format("module-{}.apk", apks.size()));
    write_apk(bundle, name, module, apks.back());
  }
  return apks;
}

}  // namespace capuchin
