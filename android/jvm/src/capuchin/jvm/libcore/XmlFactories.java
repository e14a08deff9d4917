package capuchin.jvm.libcore;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.SAXException;
import org.xml.sax.SAXNotRecognizedException;

/** Android's XML parsers. Neither looks for other implementations, nor fetches a DTD. */
public final class XmlFactories {
  private static final String ANDROID_DOM =
      "org.apache.harmony.xml.parsers.DocumentBuilderFactoryImpl";

  private XmlFactories() {}

  /** Android's own, from the framework's jar. */
  public static DocumentBuilderFactory newDocumentBuilderFactory() {
    return DocumentBuilderFactory.newInstance(ANDROID_DOM, ClassLoader.getSystemClassLoader());
  }

  public static SAXParserFactory newSaxParserFactory() {
    return new ExpatLikeFactory();
  }

  /** Android's SAX parser is native, so this sets up the JDK's to behave like it. */
  private static final class ExpatLikeFactory extends SAXParserFactory {
    private static final String FEATURES = "http://xml.org/sax/features/";
    private static final String NAMESPACES = FEATURES + "namespaces";
    private static final String VALIDATION = FEATURES + "validation";
    private static final List<String> JDK_LIMITS =
        List.of(
            "elementAttributeLimit",
            "entityExpansionLimit",
            "maxElementDepth",
            "maxGeneralEntitySizeLimit",
            "totalEntitySizeLimit");

    private final Map<String, Boolean> features = new HashMap<>();

    @Override
    public SAXParser newSAXParser() throws ParserConfigurationException, SAXException {
      if (isValidating()) {
        throw new ParserConfigurationException("No validating SAXParser implementation available");
      }
      SAXParserFactory jdk = SAXParserFactory.newDefaultInstance();
      // On unless switched off, whatever isNamespaceAware says: apps rely on getting local names.
      jdk.setNamespaceAware(features.getOrDefault(NAMESPACES, true));
      jdk.setFeature(FEATURES + "external-general-entities", false);
      jdk.setFeature(FEATURES + "external-parameter-entities", false);
      jdk.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      jdk.setFeature("http://apache.org/xml/features/allow-java-encodings", true);
      SAXParser parser = jdk.newSAXParser();
      for (String limit : JDK_LIMITS) {
        parser.setProperty("jdk.xml." + limit, "0");
      }
      return parser;
    }

    @Override
    public void setFeature(String name, boolean value) throws SAXNotRecognizedException {
      features.put(recognised(name), value);
    }

    @Override
    public boolean getFeature(String name) throws SAXNotRecognizedException {
      return features.getOrDefault(recognised(name), false);
    }

    @Override
    public void setNamespaceAware(boolean aware) {
      features.put(NAMESPACES, aware);
    }

    @Override
    public boolean isNamespaceAware() {
      return features.getOrDefault(NAMESPACES, false);
    }

    @Override
    public void setValidating(boolean validating) {
      features.put(VALIDATION, validating);
    }

    @Override
    public boolean isValidating() {
      return features.getOrDefault(VALIDATION, false);
    }

    private static String recognised(String feature) throws SAXNotRecognizedException {
      if (!feature.startsWith(FEATURES)) {
        throw new SAXNotRecognizedException(feature);
      }
      return feature;
    }
  }
}
