capuchin_layer(triage LINKS capuchin_search)
