capuchin_layer(campaign
  SOURCES
    campaign.cpp
    exploration.cpp
    first_screen.cpp
    subject.cpp
    translated_app.cpp
  LINKS capuchin_package capuchin_report capuchin_translate capuchin_triage)
