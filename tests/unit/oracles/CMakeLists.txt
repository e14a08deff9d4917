capuchin_test(oracles LINKS capuchin_oracles)
