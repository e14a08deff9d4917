capuchin_test(config LINKS capuchin_config)
