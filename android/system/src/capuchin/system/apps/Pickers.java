package capuchin.system.apps;

import android.content.ClipData;
import android.content.ClipDescription;
import android.content.Intent;
import android.net.Uri;
import android.provider.ContactsContract;
import capuchin.system.apps.ActivityResults.Answer;
import capuchin.system.process.Storage;
import capuchin.system.providers.SharedDocuments;
import capuchin.system.providers.UriGrants;
import capuchin.system.providers.media.SampleFiles;
import capuchin.system.providers.media.SampleFiles.Sample;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The apps in which a person picks a file or a contact. They pick the first that fits. */
record Pickers(Storage storage, UriGrants grants) {
  private static final int READ = Intent.FLAG_GRANT_READ_URI_PERMISSION;
  private static final int KEEP = READ | Intent.FLAG_GRANT_PERSISTABLE_URI_PERMISSION;
  private static final int OWN = KEEP | Intent.FLAG_GRANT_WRITE_URI_PERMISSION;

  static Uri inMediaStore(Sample sample) {
    String kind = sample.type().substring(0, sample.type().indexOf('/'));
    return Uri.parse(
        "content://media/external/"
            + kind.replace("image", "images")
            + "/media/"
            + SampleFiles.idOf(sample));
  }

  Answer content(Intent request) {
    String wanted = request.getType() + " " + request.getData();
    if (wanted.matches(".*(vnd\\.android\\.cursor|content://(com\\.android\\.)?contacts).*")
        && !wanted.matches(".*(image|video|audio).*")) {
      return contact(wanted);
    }
    if (!Intent.ACTION_PICK.equals(request.getAction())) {
      return file(request)
          .map(path -> handOver(SharedDocuments.document(path), KEEP))
          .orElse(Answer.CANCELED);
    }
    Sample sample =
        wanted.contains("video")
            ? SampleFiles.FILM
            : wanted.contains("audio") ? SampleFiles.SONG : SampleFiles.PHOTO;
    return wanted.matches(".*(image|video|audio|\\*/\\*).*")
        ? handOver(inMediaStore(sample), READ)
        : Answer.CANCELED;
  }

  Answer photo(Intent request) {
    Sample sample =
        String.valueOf(request.getType()).startsWith("video/")
            ? SampleFiles.FILM
            : SampleFiles.PHOTO;
    Uri uri =
        Uri.parse(
            "content://media/picker/0/com.android.providers.media.photopicker/media/"
                + SampleFiles.idOf(sample));
    Answer answer = handOver(uri, KEEP);
    answer.data().setClipData(ClipData.newRawUri(null, uri));
    return answer;
  }

  Answer document(Intent request) {
    return file(request)
        .map(path -> handOver(SharedDocuments.document(path), OWN))
        .orElse(Answer.CANCELED);
  }

  Answer newDocument(Intent request) {
    String name = Objects.toString(request.getStringExtra(Intent.EXTRA_TITLE), "document");
    String type = Objects.toString(request.getType(), ClipDescription.MIMETYPE_UNKNOWN);
    try {
      File file =
          SharedDocuments.create(
              Files.createDirectories(storage.shared().resolve("Documents")).toFile(), type, name);
      return handOver(SharedDocuments.document("Documents/" + file.getName()), OWN);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot create a document", e);
    }
  }

  Answer tree() {
    return handOver(
        SharedDocuments.tree("Documents"), OWN | Intent.FLAG_GRANT_PREFIX_URI_PERMISSION);
  }

  Answer handOver(Uri uri, int flags) {
    grants.grant(uri, flags);
    return Answer.ok(new Intent().setData(uri).addFlags(flags));
  }

  private Answer contact(String wanted) {
    String row;
    if (wanted.matches(".*(/person|/people).*")) {
      return handOver(Uri.parse("content://contacts/people/1"), READ);
    } else if (wanted.contains("phone")) {
      row = "data/1";
    } else if (wanted.contains("email")) {
      row = "data/2";
    } else if (wanted.contains("postal")) {
      row = "data/3";
    } else if (wanted.contains("contact")) {
      row = "contacts/lookup/key1/1";
    } else {
      return Answer.CANCELED;
    }
    return handOver(Uri.withAppendedPath(ContactsContract.AUTHORITY_URI, row), READ);
  }

  private Optional<String> file(Intent request) {
    String[] listed = request.getStringArrayExtra(Intent.EXTRA_MIME_TYPES);
    List<String> types =
        listed != null && listed.length > 0
            ? Arrays.stream(listed).filter(Objects::nonNull).toList()
            : List.of(Objects.toString(request.getType(), "*/*"));
    return new SharedFiles(storage.shared()).ofType(types);
  }
}
