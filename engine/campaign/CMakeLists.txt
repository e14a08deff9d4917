capuchin_layer(campaign
  SOURCES
    app_words.cpp
    cached_analysis.cpp
    campaign.cpp
    declared_intents.cpp
    exploration.cpp
    first_screen.cpp
    illustration.cpp
    installed_app.cpp
    measure.cpp
    prepared_app.cpp
    recheck.cpp
    rule_review.cpp
    subject.cpp
    translated_app.cpp
    triage_desk.cpp
  LINKS capuchin_analysis capuchin_config capuchin_package capuchin_report capuchin_translate capuchin_triage)
