package capuchin.jvm.libcore;

import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.SAXParserFactory;

/** Android's XML parsers, from the framework's jar. Neither looks for other implementations. */
public final class XmlFactories {
  private static final String PARSERS = "org.apache.harmony.xml.parsers.";

  private XmlFactories() {}

  public static DocumentBuilderFactory newDocumentBuilderFactory() {
    return DocumentBuilderFactory.newInstance(
        PARSERS + "DocumentBuilderFactoryImpl", ClassLoader.getSystemClassLoader());
  }

  public static SAXParserFactory newSaxParserFactory() {
    return SAXParserFactory.newInstance(
        PARSERS + "SAXParserFactoryImpl", ClassLoader.getSystemClassLoader());
  }
}
