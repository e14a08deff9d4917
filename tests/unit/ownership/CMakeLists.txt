capuchin_test(ownership SOURCES ownership_test.cpp LINKS capuchin_ownership test_apk)
