capuchin_test(campaign
  SOURCES
    campaign_test.cpp
    declared_intents_test.cpp
    subject_test.cpp
  LINKS capuchin_campaign fake_device)
