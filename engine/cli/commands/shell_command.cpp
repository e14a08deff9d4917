#include "cli/commands/shell_command.h"

#include <iostream>

#include "app/runtime_folder.h"
#include "app/translated_app.h"
#include "base/file.h"
#include "cli/commands/shell.h"

namespace capuchin {

ExitCode run_shell(const AppOptions& options, const Host& host, DeviceSettings phone) {
  const LoadedApp app(options, host);
  const Apk& apk = app.apk;
  phone.api_level = app.api_level_on(phone);
  phone.network = options.allow_network;
  phone = app.provided(phone);
  const TranslatedApp translated(apk, host_at_level(host, phone.api_level, apk), app.config);
  const TemporaryFolder scratch;
  const auto device = translated.make_device(phone, scratch.path() / "worker.log");
  const AppUnderTest& under_test = translated.under_test();
  Shell(*device, under_test, {apk.manifest.package, apk.sha256},
        {phone, under_test.entries.front(), 1}, std::cout)
      .run(std::cin);
  return ExitCode::passed;
}

}  // namespace capuchin
