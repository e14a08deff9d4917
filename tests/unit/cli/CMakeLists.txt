capuchin_test(cli LINKS capuchin_cli test_apk)
