find_package(rapidcheck REQUIRED)
find_file(FRAMEWORK_RES_APK framework-res.apk PATHS /usr/share/android-framework-res REQUIRED)

add_library(test_apk STATIC table_encoder.cpp test_apk.cpp)
target_compile_definitions(test_apk PRIVATE FRAMEWORK_RES_APK="${FRAMEWORK_RES_APK}")
target_compile_options(test_apk PRIVATE -O0)
target_include_directories(test_apk PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_apk PUBLIC capuchin_package)

capuchin_test(package LINKS test_apk rapidcheck)
file(GLOB framework_jar ${CAPUCHIN_RUNTIME_JARS}/android-all-*.jar)
target_compile_definitions(package_test PRIVATE FRAMEWORK_JAR="${framework_jar}")
