#include "device/adb/agent_apk.h"

#include <fmt/core.h>

#include <pugixml.hpp>

#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "package/zip.h"
#include "package/zip_writer.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

constexpr auto framework_resources = "/usr/share/android-framework-res/framework-res.apk";

// The password goes by the environment, where other users cannot read it.
void run_tool(std::vector<std::string> arguments, const Signer& signer) {
  const std::string tool = fs::path(arguments.front()).filename();
  ProcessResult result;
  try {
    result = run_process({.arguments = std::move(arguments),
                          .environment = {fmt::format("PATH={}:{}", signer.jdk_programs.string(),
                                                      signer.search_path),
                                          "PASSWORD=" + signer.password, "LC_ALL=C.UTF-8"}},
                         std::chrono::minutes(5));
  } catch (const Error&) {
    throw Error(fmt::format(
        "the agent needs the program {}. Install its package, or put the SDK's build-tools on PATH",
        tool));
  }
  if (result.status == 0) return;
  const bool is_password = result.output.find("password") != std::string::npos;
  throw Error(fmt::format(
      "{} failed{}: {}", tool,
      is_password ? " (the keystore's password is taken from CAPUCHIN_KEY_PASSWORD)" : "",
      text_prefix(result.output.substr(0, result.output.find("\n\tat ")), 400)));
}

// By a rename, since another run may be installing the last one.
void sign(const fs::path& apk, const fs::path& result, const Signer& signer) {
  const TemporaryFolder scratch(result.parent_path());
  const fs::path made = fs::absolute(scratch.path() / "signed.apk");
  run_tool({"apksigner", "sign", "--ks", fs::absolute(signer.keystore), "--ks-pass", "env:PASSWORD",
            "--out", made, fs::absolute(apk)},
           signer);
  fs::rename(made, result);
}

void write_manifest(const fs::path& path, const std::string& package) {
  pugi::xml_document document;
  pugi::xml_node manifest = document.append_child("manifest");
  manifest.append_attribute("xmlns:android") = "http://schemas.android.com/apk/res/android";
  manifest.append_attribute("package") = agent_package;
  pugi::xml_node instrumentation = manifest.append_child("instrumentation");
  instrumentation.append_attribute("android:name") = "capuchin.phone.Agent";
  instrumentation.append_attribute("android:targetPackage") = package.c_str();
  manifest.append_child("application").append_attribute("android:label") = "Capuchin agent";
  if (!document.save_file(path.c_str())) throw Error("cannot write " + path.string());
}

}  // namespace

void ensure_key(const Signer& signer) {
  if (fs::exists(signer.keystore)) return;
  fs::create_directories(signer.keystore.parent_path());
  const TemporaryFolder scratch(signer.keystore.parent_path());
  const fs::path made = fs::absolute(scratch.path() / "keystore");
  run_tool({signer.jdk_programs / "keytool", "-genkeypair", "-keystore", made, "-storepass:env",
            "PASSWORD", "-alias", "capuchin", "-keyalg", "RSA", "-keysize", "2048", "-validity",
            "10000", "-dname", "CN=Capuchin"},
           signer);
  fs::rename(made, signer.keystore);
}

fs::path make_agent_apk(const std::string& package, const fs::path& dex, const Signer& signer,
                        const fs::path& folder) {
  constexpr auto manifest = "AndroidManifest.xml";
  fs::create_directories(folder);
  const TemporaryFolder scratch;
  write_manifest(scratch.path() / manifest, package);
  run_tool({"aapt2", "link", "-I", framework_resources, "--manifest", scratch.path() / manifest,
            "--min-sdk-version", "28", "--target-sdk-version", "34", "--version-code", "1", "-o",
            scratch.path() / "linked.apk"},
           signer);
  const MappedFile linked(scratch.path() / "linked.apk");
  ZipWriter zip(scratch.path() / "unsigned.apk");
  zip.add(manifest,
          as_text(ZipArchive(linked.bytes()).extract(manifest, linked.bytes().size() * 100)));
  zip.add("classes.dex", read_file(dex));
  std::move(zip).finish();
  sign(scratch.path() / "unsigned.apk", folder / "agent.apk", signer);
  return folder / "agent.apk";
}

std::vector<fs::path> signed_copies(std::span<const fs::path> apks, const Signer& signer,
                                    const fs::path& folder) {
  fs::create_directories(folder);
  std::vector<fs::path> copies;
  for (const fs::path& apk : apks)
    sign(apk, copies.emplace_back(folder / fmt::format("part{}.apk", copies.size())), signer);
  return copies;
}

}  // namespace capuchin
