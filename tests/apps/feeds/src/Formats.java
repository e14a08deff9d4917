package fixture.feeds;

import android.graphics.BitmapFactory;
import android.util.JsonReader;
import android.util.Xml;
import java.io.StringReader;
import java.text.SimpleDateFormat;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import org.json.JSONArray;
import org.json.JSONObject;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xmlpull.v1.XmlPullParser;

/** Each of these tells whether it has got an answer that makes sense. */
final class Formats {
  private Formats() {}

  static boolean stream() throws Exception {
    JsonReader reader = new JsonReader(new StringReader(Http.get("trains")));
    int stops = 0;
    reader.beginArray();
    while (reader.hasNext()) {
      reader.beginObject();
      while (reader.hasNext()) {
        switch (reader.nextName()) {
          case "route":
            for (reader.beginArray(); reader.hasNext(); stops++) {
              reader.nextString();
            }
            reader.endArray();
            break;
          case "late":
            reader.nextBoolean();
            break;
          default:
            reader.skipValue();
        }
      }
      reader.endObject();
    }
    return stops > 3;
  }

  static boolean rss() throws Exception {
    XmlPullParser parser = Xml.newPullParser();
    parser.setInput(new StringReader(Http.get("news")));
    int items = 0;
    int dates = 0;
    while (parser.next() != XmlPullParser.END_DOCUMENT) {
      if (parser.getEventType() != XmlPullParser.START_TAG) {
        continue;
      }
      if (parser.getName().equals("item")) {
        items++;
      } else if (parser.getName().equals("pubDate")) {
        new SimpleDateFormat("EEE, dd MMM yyyy HH:mm:ss Z", Locale.US).parse(parser.nextText());
        dates++;
      }
    }
    return items > 1 && dates == items;
  }

  static boolean document() throws Exception {
    InputSource text = new InputSource(new StringReader(Http.get("stations.xml")));
    NodeList stations =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(text)
            .getElementsByTagName("station");
    return stations.getLength() > 1
        && ((Element) stations.item(0)).getElementsByTagName("bikes").getLength() == 1;
  }

  static boolean picture() throws Exception {
    String path = new JSONObject(Http.get("wallpaper")).getString("base");
    String address = "https://cdn.feeds.test" + path + ".jpg";
    return BitmapFactory.decodeStream(Http.open(address).getInputStream()) != null;
  }

  static boolean readBack() throws Exception {
    Http.post("notes", "{\"text\": \"milk\"}");
    JSONArray notes = new JSONArray(Http.get("notes"));
    return notes.length() > 1 && notes.getJSONObject(0).getString("text").equals("milk");
  }

  static boolean keyOfTheRequest() throws Exception {
    double sum = 0;
    for (String coin : new String[] {"gold", "silver"}) {
      sum += new JSONObject(Http.get("price?ids=" + coin)).getJSONObject(coin).getDouble("usd");
    }
    return sum > 0;
  }

  /** It crashes on each value that is first invented for it. */
  static boolean pickyValues() throws Exception {
    JSONObject day = new JSONObject(Http.get("forecast"));
    if (day.getInt("code") != 0) {
      return false;
    }
    new SimpleDateFormat("dd/MM/yyyy", Locale.US).parse(day.getString("issued"));
    day.getJSONArray("hours").getJSONObject(23).getDouble("degrees");
    String[] levels = {"low", "high"};
    return levels[day.getInt("uv")].equals("high");
  }
}
