find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

capuchin_layer(cli
  SOURCES
    app_options.cpp
    completion.cpp
    doctor.cpp
    earlier_run.cpp
    export_command.cpp
    inspect.cpp
    interruptions.cpp
    merge_command.cpp
    phones.cpp
    replay_command.cpp
    results.cpp
    run_level.cpp
    saved_steps.cpp
    serve_command.cpp
    shell.cpp
    shell_command.cpp
    test_command.cpp
    values.cpp
    verdict.cpp
  LINKS capuchin_campaign capuchin_dex capuchin_serve nlohmann_json::nlohmann_json)

add_executable(capuchin main.cpp options.cpp)
# The parser is slow to compile, and runs once.
target_compile_options(capuchin PRIVATE -O1)
target_link_libraries(capuchin PRIVATE capuchin_cli CLI11::CLI11)
