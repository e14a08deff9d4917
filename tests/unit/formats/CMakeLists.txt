capuchin_test(formats LINKS capuchin_formats)
