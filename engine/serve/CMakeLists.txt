find_package(pugixml REQUIRED)

capuchin_layer(serve
  SOURCES
    activity_commands.cpp
    command.cpp
    daemon.cpp
    file_commands.cpp
    interpreter.cpp
    package_commands.cpp
    phone_log.cpp
    screen_commands.cpp
    services.cpp
    shell_syntax.cpp
    status_commands.cpp
    storage.cpp
    sync_service.cpp
    virtual_phone.cpp
  LINKS capuchin_campaign pugixml::pugixml)
