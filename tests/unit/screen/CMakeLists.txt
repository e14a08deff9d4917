capuchin_test(screen LINKS capuchin_screen)
