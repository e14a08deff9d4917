#include "base/error.h"
#include "fuzz/target.h"
#include "translate/pipeline.h"
#include "translate/platform_index.h"
#include "translate/probe_table.h"

namespace capuchin::fuzz {
namespace {

struct Tools {
  translate::PlatformIndex platform{INPUTS "/platform.index"};
  std::string redirects_text = read_file(REDIRECTS);
  translate::Redirects redirects{redirects_text};
  TemporaryFolder folder;
};

}  // namespace

std::vector<std::string> seeds() {
  return {read_file(INPUTS "/sample.dex"), read_file(FIXTURES_DEX)};
}

// Like Android's for an installed app, the reader ignores a dex file's checksums.
void feed(std::string_view input) {
  static const Tools tools;
  const std::vector<dex::DexFile> files = dex::DexFile::read_all(as_bytes(input));
  for (const dex::DexFile& file : files) file.defined_method_count();
  ZipWriter jar(tools.folder.path() / "classes.jar");
  const translate::TranslatedFiles translated = translate::translate_classes(
      dex::Hierarchy(files, tools.platform), tools.redirects, true, jar);
  const translate::ProbeTable table(InputFile(translated.probe_table).path());
  const Bytes hits(table.probe_count(), 1);
  Marks marks;
  for (std::uint32_t index = 0; index < table.class_count(); ++index)
    table.add_marks(index, hits, marks);
  require(marks.sum().lines.covered == marks.lines.size(), "all probes cover all lines");
}

}  // namespace capuchin::fuzz
