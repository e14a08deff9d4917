package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;

import capuchin.jvm.libcore.XmlFactories;
import java.io.StringReader;
import java.io.StringWriter;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.xpath.XPathFactory;
import org.junit.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

public final class XmlTest {
  private static final String WITH_DTD =
      "<!DOCTYPE a SYSTEM 'missing.dtd'><a><b n='1'>text</b></a>";

  @Test
  public void androidsDomWorksWithTheJdksXpathAndTransformer() throws Exception {
    DocumentBuilderFactory factory = XmlFactories.newDocumentBuilderFactory();
    Document document =
        factory.newDocumentBuilder().parse(new InputSource(new StringReader(WITH_DTD)));
    assertEquals("text", XPathFactory.newInstance().newXPath().evaluate("/a/b[@n=1]", document));

    document.getDocumentElement().appendChild(document.createElement("c"));
    Transformer transformer = TransformerFactory.newInstance().newTransformer();
    transformer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
    StringWriter text = new StringWriter();
    transformer.transform(new DOMSource(document), new StreamResult(text));
    assertEquals("<a><b n=\"1\">text</b><c/></a>", text.toString());
  }
}
