add_executable(dex_to_jar dex_to_jar.cpp)
target_link_libraries(dex_to_jar PRIVATE capuchin_package capuchin_translate)

set(java ${CAPUCHIN_JDK}/bin/java -XX:TieredStopAtLevel=1)
set(javac ${CAPUCHIN_JDK}/bin/javac -J-XX:TieredStopAtLevel=1 -proc:none -Xlint:all -Werror)
file(GLOB framework ${CAPUCHIN_RUNTIME_JARS}/android-all-*.jar)
file(GLOB library ${CAPUCHIN_TEST_JARS}/commons-lang3-*[0-9].jar)
string(REGEX REPLACE "\\.jar$" "" library "${library}")
file(GLOB jars ${CAPUCHIN_RUNTIME_JARS}/asm-*.jar ${CAPUCHIN_TEST_JARS}/junit-*.jar
     ${CAPUCHIN_TEST_JARS}/hamcrest-*.jar)
list(JOIN jars : class_path)
set(dx ${java} -cp ${CAPUCHIN_DEXER_JARS}/* com.android.dx.command.Main --dex --min-sdk-version=26)

file(GLOB_RECURSE index_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/android/index/*.java)
list(APPEND index_sources
     ${PROJECT_SOURCE_DIR}/android/jvm/src/capuchin/jvm/libcore/BootClassPath.java)
add_custom_command(
  OUTPUT platform.index
  COMMAND ${javac} -cp ${class_path} -d index ${index_sources}
  COMMAND ${java} -cp index:${class_path} capuchin.index.PlatformIndex platform.index ${framework}
  DEPENDS ${index_sources} ${framework}
  VERBATIM)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS src/*.java)
add_custom_command(
  OUTPUT classes.stamp
  COMMAND ${javac} -cp ${class_path} -d classes ${test_sources}
  COMMAND ${CMAKE_COMMAND} -E touch classes.stamp
  DEPENDS ${test_sources}
  VERBATIM)

# dx reads no class file newer than Java 8's.
file(GLOB programs CONFIGURE_DEPENDS programs/*.java)
add_custom_command(
  OUTPUT programs.jar programs.dex
  COMMAND ${CMAKE_COMMAND} -E rm -rf programs
  COMMAND ${javac} -Xlint:-options --release 8 -d programs ${programs}
  COMMAND ${CAPUCHIN_JDK}/bin/jar --create --file programs.jar -C programs .
  COMMAND ${dx} --output=programs.dex programs.jar
  DEPENDS ${programs}
  VERBATIM)

add_custom_command(
  OUTPUT library.dex
  COMMAND ${dx} --output=library.dex ${library}.jar ${library}-tests.jar
  DEPENDS ${library}.jar ${library}-tests.jar
  VERBATIM)

file(GLOB samples CONFIGURE_DEPENDS samples/*.smali)
add_custom_command(
  OUTPUT sample.dex
  COMMAND smali assemble --jobs 1 --output sample.dex ${samples}
  DEPENDS ${samples}
  VERBATIM)

add_custom_target(translate_tools ALL DEPENDS platform.index classes.stamp)
add_custom_target(translate_inputs ALL DEPENDS programs.dex library.dex sample.dex)

# As in a worker, the JVM's verifier is off.
foreach(suite IN ITEMS Arithmetic Fixture Instrumentation LargeCode Rejection RoundTrip)
  add_test(
    NAME translate.${suite}
    COMMAND ${java} -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote
            -cp classes:${class_path}
            -Dsources=${CMAKE_CURRENT_SOURCE_DIR} -Dbuilt=${CMAKE_CURRENT_BINARY_DIR}
            -Dtranslator=$<TARGET_FILE:dex_to_jar> -Dlibrary=${library} org.junit.runner.JUnitCore
            capuchin.translate.${suite}Test)
  set_tests_properties(translate.${suite} PROPERTIES TIMEOUT 600)
endforeach()
