package capuchin.runtime.shadows.content;

import capuchin.runtime.libcore.Expat;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import org.apache.harmony.xml.ExpatReader;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** Android's SAX parser, without its native half. */
public final class XmlShadows {
  private XmlShadows() {}

  @Implements(ExpatReader.class)
  public static final class ShadowExpatReader {
    @RealObject private ExpatReader reader;

    @Implementation
    public void parse(Reader in, String publicId, String systemId)
        throws IOException, SAXException {
      read(new InputSource(in), publicId, systemId);
    }

    @Implementation
    public void parse(InputStream in, String encoding, String publicId, String systemId)
        throws IOException, SAXException {
      InputSource input = new InputSource(in);
      input.setEncoding(encoding);
      read(input, publicId, systemId);
    }

    private void read(InputSource input, String publicId, String systemId)
        throws IOException, SAXException {
      input.setPublicId(publicId);
      input.setSystemId(systemId);
      Expat.parse(reader, input);
    }
  }
}
