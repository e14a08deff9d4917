capuchin_test(device
  SOURCES
    adb_test.cpp
    embedded_device_test.cpp
    wire_test.cpp
    worker_log_test.cpp
  LINKS capuchin_device)
target_compile_definitions(device_test PRIVATE FAKE_WORKER="$<TARGET_FILE:fake_worker>")
add_dependencies(device_test fake_worker)
