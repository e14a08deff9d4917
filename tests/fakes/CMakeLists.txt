add_library(fake_device STATIC fake_device.cpp)
target_compile_options(fake_device PRIVATE -O0)
target_include_directories(fake_device PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fake_device PUBLIC capuchin_device)

add_executable(fake_worker fake_worker.cpp)
target_compile_options(fake_worker PRIVATE -O0)
target_link_libraries(fake_worker PRIVATE capuchin_protocol_worker)
