find_library(Z3_LIBRARY z3 REQUIRED)

capuchin_layer(symbolic LINKS capuchin_dex ${Z3_LIBRARY})
