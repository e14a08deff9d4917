#include "unit/package/test_apk.h"

#include <fmt/core.h>
#include <libdeflate.h>

#include "base/error.h"
#include "base/process.h"
#include "package/zip.h"

namespace capuchin::testing {
namespace {

using std::uint16_t;
using std::uint32_t;
using std::uint64_t;

std::string aapt2(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "aapt2");
  const ProcessResult result = run_process({.arguments = arguments}, std::chrono::minutes(5));
  if (result.status != 0) throw Error("aapt2 failed: " + result.output);
  return result.output;
}

std::string raw_deflate(std::string_view content) {
  std::string packed(libdeflate_deflate_compress_bound(nullptr, content.size()), '\0');
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
  packed.resize(libdeflate_deflate_compress(compressor, content.data(), content.size(),
                                            packed.data(), packed.size()));
  libdeflate_free_compressor(compressor);
  return packed;
}

void put_end_records(std::string& zip, std::size_t count, std::size_t directory_offset,
                     bool zip64) {
  const std::size_t end = zip.size();
  if (zip64) {
    zip += "PK\6\6";
    put<uint64_t>(zip, 44);
    zip.append(12, '\0');  // versions and disks
    for (const uint64_t value : {count, count, end - directory_offset, directory_offset}) {
      put<uint64_t>(zip, value);
    }
    zip += "PK\6\7";
    put<uint32_t>(zip, 0);
    put<uint64_t>(zip, end);
    put<uint32_t>(zip, 1);
  }
  zip += "PK\5\6";
  put<uint32_t>(zip, 0);
  put<uint16_t>(zip, zip64 ? ~0U : count);
  put<uint16_t>(zip, zip64 ? ~0U : count);
  put<uint32_t>(zip, zip64 ? ~0U : end - directory_offset);
  put<uint32_t>(zip, zip64 ? ~0U : directory_offset);
  put<uint16_t>(zip, 0);
}

}  // namespace

std::string make_zip(const Files& files, ZipOptions options) {
  std::string zip;
  std::string directory;
  for (const auto& [name, content] : files) {
    const std::string packed = options.deflate ? raw_deflate(content) : content;
    std::string extra;
    if (options.zip64) {
      put<uint16_t>(extra, 1);
      put<uint16_t>(extra, 16);
      put<uint64_t>(extra, content.size());
      put<uint64_t>(extra, packed.size());
    }
    std::string common;  // to both headers
    put<uint16_t>(common, 20);
    put<uint16_t>(common, options.flags);
    put<uint16_t>(common, options.deflate ? 8 : 0);
    put<uint32_t>(common, 0);
    put<uint32_t>(common, libdeflate_crc32(0, content.data(), content.size()));
    put<uint32_t>(common, options.zip64 ? ~0U : packed.size());
    put<uint32_t>(common, options.zip64 ? ~0U : content.size());
    put<uint16_t>(common, name.size());
    put<uint16_t>(common, extra.size());

    directory += "PK\1\2";
    put<uint16_t>(directory, 20);
    directory.append(common).append(10, '\0');  // no comment, disk or attributes
    put<uint32_t>(directory, zip.size());
    directory.append(name).append(extra);
    zip.append("PK\3\4").append(common).append(name).append(extra).append(packed);
  }
  const std::size_t directory_offset = zip.size();
  zip += directory;
  put_end_records(zip, files.size(), directory_offset, options.zip64);
  return zip;
}

std::string manifest_xml(std::string_view body, std::string_view attributes) {
  return fmt::format(R"(<manifest xmlns:android="http://schemas.android.com/apk/res/android"
                                  package="org.example" {}>{}</manifest>)",
                     attributes, body);
}

TestApk::TestApk(std::string_view manifest, const Files& values,
                 const std::vector<std::string>& link_options) {
  const std::filesystem::path& home = folder_.path();
  write_file(home / "manifest.xml", manifest);
  std::vector<std::string> link{
      "link", "--manifest",       home / "manifest.xml", "-I", FRAMEWORK_RES_APK,
      "-o",   home / "linked.apk"};
  link.insert(link.end(), link_options.begin(), link_options.end());
  for (const auto& [folder, content] : values) {
    write_file(home / "res" / folder / "values.xml", "<resources>" + content + "</resources>");
  }
  if (!values.empty()) {
    aapt2({"compile", "--dir", home / "res", "-o", home / "compiled.zip"});
    link.push_back(home / "compiled.zip");
  }
  aapt2(link);

  const MappedFile linked(home / "linked.apk");
  const ZipArchive zip(linked.bytes());
  for (const auto& [name, entry] : zip.entries()) {
    files[std::string(name)] = as_text(zip.extract(name, entry.size));
  }
  files["classes.dex"] = "first";
}

std::filesystem::path TestApk::write() const {
  std::filesystem::path path = folder_.path() / "app.apk";
  write_file(path, make_zip(files, {.deflate = false}));
  return path;
}

std::string TestApk::dump(const std::string& what) const { return aapt2({"dump", what, write()}); }

std::string assembled(const std::string& smali) {
  const TemporaryFolder folder;
  for (std::size_t start = 0; start != std::string::npos;) {
    const std::size_t end = smali.find("\n.class ", start + 1);
    write_file(folder.path() / (std::to_string(start) + ".smali"),
               smali.substr(start, end - start));
    start = end;
  }
  const ProcessResult result = run_process({.arguments = {"smali", "assemble", "--api", "26", "."},
                                            .environment = {"PATH=/usr/bin:/bin"},
                                            .folder = folder.path()},
                                           std::chrono::minutes(5));
  if (result.status != 0) throw Error(result.output);
  return read_file(folder.path() / "out.dex");
}

}  // namespace capuchin::testing
