find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)

if(LINUX)
  find_library(SECCOMP_LIBRARY seccomp REQUIRED)
endif()

capuchin_protocol(worker)

capuchin_layer(device
  SOURCES
    adb/adb.cpp
    adb/adb_server.cpp
    adb/agent_apk.cpp
    adb/agent_link.cpp
    adb/deaths.cpp
    adb/dumps.cpp
    adb/install_advice.cpp
    adb/kept_settings.cpp
    adb/manners.cpp
    adb/packets.cpp
    adb/phone.cpp
    adb/phone_commands.cpp
    adb/phone_device.cpp
    adb/phone_screen.cpp
    adb/pictures.cpp
    adb/server_driver.cpp
    adb/shell_driver.cpp
    embedded/embedded_device.cpp
    embedded/sandbox.cpp
    embedded/system_calls.cpp
    embedded/worker.cpp
    embedded/worker_log.cpp
    layers/abandoning.cpp
    layers/assertion_watch.cpp
    layers/guard.cpp
    layers/keep_out.cpp
    layers/masking.cpp
    layers/retracing.cpp
    wire/answers.cpp
    wire/channel.cpp
    wire/requests.cpp
  LINKS capuchin_blame capuchin_package capuchin_protocol_worker PNG::PNG pugixml::pugixml ${SECCOMP_LIBRARY})
