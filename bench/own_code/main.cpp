// Judges what Capuchin takes for an obfuscated app's own code, by the mapping that it is not shown.
//
//   capuchin-own-code APP...
//
// An APP is a bundle, which holds its mapping, or NAME.apk beside NAME-mapping.txt.

#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "base/error.h"
#include "base/stopwatch.h"
#include "dex/code/lines.h"
#include "dex/code/scan.h"
#include "dex/descriptor.h"
#include "dex/files.h"
#include "model/code/generated_code.h"
#include "ownership/ownership.h"
#include "package/app_files.h"
#include "package/mapping.h"

namespace capuchin {
namespace {

struct Score {
  void count(bool is_own, bool is_taken) {
    ++all;
    own += is_own ? 1 : 0;
    taken += is_taken ? 1 : 0;
    right += is_own && is_taken ? 1 : 0;
  }

  std::string text() const {
    const auto percent = [](double part, double whole) {
      return 100 * part / std::max(whole, 1.0);
    };
    return fmt::format("{}\t{:.1f}\t{:.1f}\t{:.1f}", own, percent(own, all), percent(right, taken),
                       percent(right, own));
  }

  int all = 0;
  int own = 0;
  int taken = 0;
  int right = 0;
};

class Judge {
 public:
  Judge(const Mapping& mapping, AppCode truth, AppCode guess)
      : mapping_(mapping), truth_(std::move(truth)), guess_(std::move(guess)) {}

  void add_class(const dex::ClassDef& definition) {
    const std::string name = dex::java_name(definition.type);
    const Mapping::Methods renamed = mapping_.methods_of(name);
    for (const dex::MethodDef& method : definition.methods) {
      const auto code = dex::instructions_of(*definition.file, method);
      if (code.empty()) continue;
      const dex::CodeItem item = dex::read_code_item(*definition.file, method.code_offset);
      StackFrame frame{name, dex::to_utf8(method.ref.name), "", 0, true};
      const OwnMethod* part =
          guess_.estimate
              ? guess_.estimate->find(name, frame.method, dex::to_utf8(method.ref.descriptor))
              : nullptr;
      bool has_own = false;
      bool has_taken = false;
      for (const dex::DecodedInstruction& each : code) {
        const std::uint32_t address = each.instruction.address;
        frame.line = dex::line_at(item, address);
        const bool is_own = is_written_for_app(mapping_.origins_of(frame, renamed));
        const bool is_taken =
            !is_generated_class(name) &&
            (guess_.estimate ? part != nullptr && part->addresses.contains(address)
                             : guess_.owns(name));
        instructions.count(is_own, is_taken);
        has_own |= is_own;
        has_taken |= is_taken;
      }
      methods.count(has_own, has_taken);
    }
  }

  Score methods;
  Score instructions;

 private:
  // A library's code that R8 has inlined into the app's counts as the app's.
  bool is_written_for_app(const std::vector<StackFrame>& origins) const {
    return std::ranges::any_of(origins, [this](const StackFrame& origin) {
      return truth_.owns(origin.class_name) && !is_generated_class(origin.class_name);
    });
  }

  const Mapping& mapping_;
  AppCode truth_;
  AppCode guess_;
};

void judge_app(const std::filesystem::path& path) {
  const TemporaryFolder cache;
  const Apk apk = read_app({path}, cache.path());
  const Mapping mapping(apk.mapping.empty()
                            ? path.parent_path() / (path.stem().string() + "-mapping.txt")
                            : apk.mapping);
  const std::vector<dex::DexFile> files = dex::read_files(dex::images_of(apk));
  std::vector<std::string> names = dex::class_names(files);
  const Stopwatch stopwatch;
  AppCode guess = ownership::own_code(apk, names);
  const double seconds = stopwatch.seconds();

  for (std::string& name : names) name = std::string(mapping.original_class(name));
  const AppCode by_names = find_app_code(ownership::names_in(apk.manifest), names);
  Judge judge(mapping, ownership::own_code(apk, by_names, names, true, {}), std::move(guess));
  for (const dex::DexFile& file : files) {
    for (std::uint32_t index = 0; index < file.class_count(); ++index)
      judge.add_class(dex::read_class(file, index));
  }
  fmt::print("{}\t{}\t{}\t{:.2f}\n", path.stem().string(), judge.methods.text(),
             judge.instructions.text(), seconds);
}

}  // namespace
}  // namespace capuchin

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw capuchin::BadInput("usage: capuchin-own-code APP...");
    fmt::print(
        "app\town methods\t% of all\tprecision\trecall"
        "\town instructions\t% of all\tprecision\trecall\tseconds\n");
    for (const char* path : std::span(argv + 1, argv + argc)) capuchin::judge_app(path);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "capuchin-own-code: {}\n", error.what());
    return 2;
  }
}
