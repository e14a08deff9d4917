#include "package/shared_libraries.h"

#include <algorithm>

#include "base/file.h"
#include "package/resources/attribute_reader.h"
#include "package/size_limits.h"
#include "package/zip.h"

namespace capuchin {
namespace {

constexpr int apache_http_optional_since_sdk = 28;

// Required or not. Android takes no reference to a resource for a library's name.
bool uses_library(const Apk& apk, std::string_view name) {
  constexpr std::string_view manifest_name = "AndroidManifest.xml";
  const MappedFile base(apk.files.front());
  const XmlElement root = parse_binary_xml(
      ZipArchive(base.bytes()).extract(manifest_name, size_limits::manifest), manifest_name);
  const ResourceTable no_resources;
  AttributeReader reader(no_resources, manifest_name);
  const auto application = std::ranges::find(root.children, "application", &XmlElement::name);
  return application != root.children.end() &&
         std::ranges::any_of(application->children, [&](const XmlElement& each) {
           return each.name == "uses-library" && reader.text(each, Attribute::name) == name;
         });
}

}  // namespace

bool gets_apache_http(const Apk& apk) {
  return apk.manifest.target_sdk < apache_http_optional_since_sdk ||
         uses_library(apk, "org.apache.http.legacy");
}

}  // namespace capuchin
