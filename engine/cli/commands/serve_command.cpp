#include "cli/commands/serve_command.h"

#include <fmt/core.h>

#include <iostream>

#include "app/runtime_folder.h"
#include "base/loopback.h"
#include "base/text.h"
#include "cli/interruptions.h"
#include "serve/daemon.h"

namespace capuchin {

ExitCode run_serve(const AppOptions& options, const Host& host, DeviceSettings phone,
                   const ServeOptions& serving) {
  serve::check_parts(serving.without);
  LoadedApp app(options, host);
  const std::string package = app.apk.manifest.package;
  phone.api_level = app.api_level_on(phone);
  phone.network = options.allow_network;
  const Host android = host_at_level(host, phone.api_level, app.apk);
  Interruptions interruptions;
  const auto is_over = [&] { return interruptions.count() > 0; };
  LoopbackListener listener(serving.port);
  serve::VirtualPhone device(android, phone, is_over);
  device.install(std::move(app.apk));
  device.open_app();
  std::cout << printable(fmt::format("{} is running. Ctrl-C ends it.", package))
            << fmt::format("\n\n    adb connect 127.0.0.1:{}\n", listener.port()) << std::flush;
  serve::run_daemon(listener, {device, serving.without, is_over});
  return ExitCode::passed;
}

}  // namespace capuchin
