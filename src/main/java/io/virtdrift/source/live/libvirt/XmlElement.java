package io.virtdrift.source.live.libvirt;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An XML element that may be missing, whose children are found by local name, in any namespace. */
final class XmlElement {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,13}");
    private static final XmlElement MISSING = new XmlElement(null);

    private static final ThreadLocal<DocumentBuilder> PARSER = ThreadLocal.withInitial(XmlElement::newParser);

    private final @Nullable Element element;

    private XmlElement(@Nullable Element element) {
        this.element = element;
    }

    /** Missing if the text is not well formed. A document type is refused, and with it every entity. */
    static XmlElement parse(String xml) {
        try {
            return new XmlElement(
                    PARSER.get().parse(new InputSource(new StringReader(xml))).getDocumentElement());
        } catch (SAXException | IOException malformed) {
            return MISSING;
        }
    }

    private static DocumentBuilder newParser() {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);
            // A parser that is used again would otherwise remember every element name that it has seen.
            factory.setFeature("jdk.xml.resetSymbolTable", true);
            factory.setAttribute("jdk.xml.maxElementDepth", "64");
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return builder;
        } catch (ParserConfigurationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    boolean exists() {
        return element != null;
    }

    List<XmlElement> children(String localName) {
        return children().stream().filter(child -> child.isCalled(localName)).toList();
    }

    private List<XmlElement> children() {
        List<XmlElement> found = new ArrayList<>();
        for (Node node = element == null ? null : element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child) {
                found.add(new XmlElement(child));
            }
        }
        return found;
    }

    private boolean isCalled(String localName) {
        return element != null
                && element.getTagName()
                        .substring(element.getTagName().indexOf(':') + 1)
                        .equals(localName);
    }

    /** At any depth. */
    Stream<XmlElement> descendants(String localName) {
        return children().stream()
                .flatMap(child -> Stream.concat(
                        Stream.of(child).filter(one -> one.isCalled(localName)), child.descendants(localName)));
    }

    XmlElement child(String localName) {
        return children(localName).stream().findFirst().orElse(MISSING);
    }

    /** Empty if missing. */
    String attribute(String name) {
        return element == null ? "" : element.getAttribute(name);
    }

    /** Empty if missing. */
    String text() {
        return element == null ? "" : element.getTextContent();
    }

    /** Zero unless the text is a plain number; libvirt writes "no limit" as -1 or as a huge number. */
    static long number(String text) {
        return NUMBER.matcher(text.strip()).matches() ? Long.parseLong(text.strip()) : 0;
    }
}
