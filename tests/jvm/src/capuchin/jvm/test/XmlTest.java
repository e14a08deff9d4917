package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;

import capuchin.jvm.libcore.XmlFactories;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.xpath.XPathFactory;
import org.junit.Test;
import org.w3c.dom.Document;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.helpers.DefaultHandler;

public final class XmlTest {
  private static final String WITH_DTD =
      "<!DOCTYPE a SYSTEM 'missing.dtd'><a><b n='1'>text</b></a>";

  private static List<String> localNames(SAXParserFactory factory, String xml) throws Exception {
    List<String> names = new ArrayList<>();
    factory
        .newSAXParser()
        .parse(
            new InputSource(new StringReader(xml)),
            new DefaultHandler() {
              @Override
              public void startElement(String uri, String local, String qualified, Attributes all) {
                names.add(local);
              }
            });
    return names;
  }

  @Test
  public void saxGivesLocalNamesUnlessToldNotToAndFetchesNoDtd() throws Exception {
    SAXParserFactory factory = XmlFactories.newSaxParserFactory();
    assertEquals(List.of("a", "b"), localNames(factory, WITH_DTD));
    factory.setNamespaceAware(false);
    assertEquals(List.of("", ""), localNames(factory, WITH_DTD));
  }

  @Test
  public void saxHasNoLimitOnDepth() throws Exception {
    String deep = "<a>".repeat(500) + "</a>".repeat(500);
    assertEquals(500, localNames(XmlFactories.newSaxParserFactory(), deep).size());
  }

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
