package capuchin.runtime.libcore;

import capuchin.system.binder.Refusal;
import java.io.IOException;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/** Expat is native code that the host library lacks. This makes the JDK's parser behave like it. */
public final class Expat extends XMLFilterImpl {
  private static final String FEATURES = "http://xml.org/sax/features/";
  private static final String LEXICAL_HANDLER = "http://xml.org/sax/properties/lexical-handler";
  private static final List<String> JDK_LIMITS =
      List.of(
          "elementAttributeLimit",
          "entityExpansionLimit",
          "maxElementDepth",
          "maxGeneralEntitySizeLimit",
          "totalEntitySizeLimit");

  /** Android's reader, which holds the app's handlers and settings. */
  private final XMLReader settings;

  private final boolean namespaces;

  /** Tells the parser's complaint from what a handler throws. */
  private static final class Malformed extends SAXException {
    private static final long serialVersionUID = 1L;

    Malformed(SAXParseException error) {
      super(error);
    }
  }

  private Expat(XMLReader settings) throws SAXException {
    this.settings = settings;
    namespaces = settings.getFeature(FEATURES + "namespaces");
  }

  public static void parse(XMLReader settings, InputSource input) throws IOException, SAXException {
    Expat expat = new Expat(settings);
    expat.setParent(expat.newReader());
    expat.setContentHandler(settings.getContentHandler());
    expat.setDTDHandler(settings.getDTDHandler());
    try {
      expat.parse(input);
    } catch (Malformed malformed) {
      SAXParseException error = (SAXParseException) malformed.getException();
      int line = error.getLineNumber();
      int column = error.getColumnNumber();
      throw Refusal.of(
          new SAXParseException(
              "At line " + line + ", column " + column + ": " + error.getMessage(),
              error.getPublicId(),
              error.getSystemId(),
              line,
              column));
    }
  }

  /** A handler may put another in its place. */
  @Override
  public void startElement(String uri, String local, String qualified, Attributes attributes)
      throws SAXException {
    setContentHandler(settings.getContentHandler());
    super.startElement(uri, local, qualified, namespaces ? attributes : withLocalNames(attributes));
  }

  @Override
  public void endElement(String uri, String local, String qualified) throws SAXException {
    setContentHandler(settings.getContentHandler());
    super.endElement(uri, local, qualified);
  }

  /** Each piece of text starts at index 0, and a line's end is a piece of its own. */
  @Override
  public void characters(char[] text, int start, int length) throws SAXException {
    ContentHandler handler = settings.getContentHandler();
    int end = start + length;
    for (int from = start; handler != null && from < end; ) {
      int to = from + 1;
      while (text[from] != '\n' && to < end && text[to] != '\n') {
        to++;
      }
      handler.characters(Arrays.copyOfRange(text, from, to), 0, to - from);
      from = to;
    }
  }

  @Override
  public void ignorableWhitespace(char[] text, int start, int length) throws SAXException {
    characters(text, start, length);
  }

  /** Nothing is fetched unless the app's resolver gives it. */
  @Override
  public InputSource resolveEntity(String publicId, String systemId)
      throws SAXException, IOException {
    InputSource given =
        settings.getEntityResolver() == null
            ? null
            : settings.getEntityResolver().resolveEntity(publicId, systemId);
    return given != null ? given : new InputSource(new StringReader(""));
  }

  @Override
  public void fatalError(SAXParseException error) throws SAXException {
    throw new Malformed(error);
  }

  private static Attributes withLocalNames(Attributes attributes) {
    AttributesImpl named = new AttributesImpl(attributes);
    for (int i = 0; i < named.getLength(); i++) {
      named.setLocalName(i, named.getQName(i));
    }
    return named;
  }

  private XMLReader newReader() throws SAXException {
    try {
      SAXParserFactory jdk = SAXParserFactory.newDefaultInstance();
      jdk.setNamespaceAware(namespaces);
      jdk.setFeature(FEATURES + "external-parameter-entities", false);
      jdk.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      jdk.setFeature("http://apache.org/xml/features/allow-java-encodings", true);
      SAXParser parser = jdk.newSAXParser();
      for (String limit : JDK_LIMITS) {
        parser.setProperty("jdk.xml." + limit, "0");
      }
      parser.setProperty(LEXICAL_HANDLER, settings.getProperty(LEXICAL_HANDLER));
      return parser.getXMLReader();
    } catch (ParserConfigurationException e) {
      throw new LinkageError("this JDK's SAX parser lacks a feature", e);
    }
  }
}
