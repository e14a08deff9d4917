capuchin_test(device LINKS capuchin_device fake_device)
target_compile_definitions(device_test PRIVATE FAKE_WORKER="$<TARGET_FILE:fake_worker>")
add_dependencies(device_test fake_worker)
