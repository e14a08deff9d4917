#include "fuzz/sample_app.h"
#include "fuzz/target.h"
#include "package/manifest_parser.h"

namespace capuchin::fuzz {

std::vector<std::string> seeds() { return {sample_app().at("AndroidManifest.xml")}; }

void feed(std::string_view input) {
  const XmlElement root = parse_binary_xml(as_bytes(input), "the input");
  const Manifest manifest = parse_manifest(root, ResourceTable(), 35);
  require(!manifest.package.empty() && manifest.package.find('/') == std::string::npos,
          "a package's name is no path");
}

}  // namespace capuchin::fuzz
