# It uses the runtime folder that scripts/build fills.
add_test(NAME system
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${CAPUCHIN_JDK} ${CAPUCHIN_RUNTIME_JARS}
                 ${CAPUCHIN_TEST_JARS} ${CMAKE_BINARY_DIR}/runtime ${CMAKE_CURRENT_BINARY_DIR}/out)
