package capuchin.runtime.shadows;

import capuchin.jvm.libcore.XmlFactories;
import java.io.IOException;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.apache.harmony.xml.ExpatReader;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** Expat is native code that the host library lacks, so the JDK's parser does its work. */
public final class XmlShadows {
  private XmlShadows() {}

  /** The reader behind {@code android.util.Xml.parse}. */
  @Implements(ExpatReader.class)
  public static final class ShadowExpatReader {
    @RealObject private ExpatReader expat;

    @Implementation
    public void parse(InputSource input) throws IOException, SAXException {
      XMLReader reader = newReader();
      reader.setContentHandler(expat.getContentHandler());
      reader.setDTDHandler(expat.getDTDHandler());
      reader.setEntityResolver(expat.getEntityResolver());
      reader.setErrorHandler(expat.getErrorHandler());
      reader.setProperty(
          "http://xml.org/sax/properties/lexical-handler", expat.getLexicalHandler());
      reader.parse(input);
    }

    private XMLReader newReader() throws SAXException {
      SAXParserFactory factory = XmlFactories.newSaxParserFactory();
      factory.setNamespaceAware(expat.isNamespaceProcessingEnabled());
      try {
        return factory.newSAXParser().getXMLReader();
      } catch (ParserConfigurationException e) {
        throw new SAXException(e);
      }
    }
  }
}
