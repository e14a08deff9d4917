#include "cli/shell_command.h"

#include <iostream>

#include "base/file.h"
#include "cli/shell.h"

namespace capuchin {

ExitCode run_shell(const std::filesystem::path& app, const Host& host,
                   const DeviceSettings& phone) {
  const Apk apk = read_apk(app);
  const TranslatedApp translated(apk, host);
  EmbeddedOptions options = translated.device_options();
  options.settings = phone;
  const TemporaryFolder scratch;
  const auto device = make_embedded_device(std::move(options), scratch.path() / "worker.log");
  const Subject& subject = translated.subject();
  Shell(*device, subject, {apk.manifest.package, apk.sha256}, {phone, subject.entries.front(), 1},
        std::cout)
      .run(std::cin);
  return ExitCode::passed;
}

}  // namespace capuchin
