#include "cli/shell_command.h"

#include <iostream>

#include "base/file.h"
#include "campaign/runtime_folder.h"
#include "campaign/translated_app.h"
#include "cli/shell.h"

namespace capuchin {

ExitCode run_shell(const AppOptions& options, const Host& host, DeviceSettings phone) {
  const LoadedApp app(options, host);
  const Apk& apk = app.apk;
  phone.api_level = app.api_level_on(phone);
  phone.network = options.allow_network;
  const TranslatedApp translated(apk, host_at_level(host, phone.api_level, apk));
  const TemporaryFolder scratch;
  const auto device = translated.make_device(phone, scratch.path() / "worker.log");
  const Subject& subject = translated.subject();
  Shell(*device, subject, {apk.manifest.package, apk.sha256}, {phone, subject.entries.front(), 1},
        std::cout)
      .run(std::cin);
  return ExitCode::passed;
}

}  // namespace capuchin
