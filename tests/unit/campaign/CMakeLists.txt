capuchin_test(campaign
  SOURCES
    campaign_test.cpp
    subject_test.cpp
  LINKS capuchin_campaign fake_device)
