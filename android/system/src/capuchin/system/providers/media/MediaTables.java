package capuchin.system.providers.media;

import android.provider.MediaStore;
import android.provider.MediaStore.Audio;
import capuchin.system.providers.sql.Route;
import capuchin.system.providers.sql.Schema;
import java.util.List;

/** The media store's tables, and the URIs that lead to them. */
final class MediaTables {
  private static final String VOLUME = "(?:external|external_primary|internal)/";

  static final List<List<Route>> ROUTES =
      List.of(
          Route.rows(VOLUME + "images/media", "images", "files", "1", "image"),
          Route.rows(VOLUME + "video/media", "video", "files", "1", "video"),
          Route.rows(VOLUME + "audio/media", "audio", "files", "1", "audio"),
          Route.readOnly("none/media_scanner", "scanner", "0", "volume"),
          Route.rows(VOLUME + "file", "files", "files", "1", "file"),
          Route.rows(VOLUME + "downloads", "files", "files", "is_download", "download"),
          Route.readOnly("picker\\w*/0/[^/]+/media/(\\d+)", "files", "_id = $1", "file"),
          Route.rows(VOLUME + "images/thumbnails", "thumbnails", "thumbnails", "1", "image"),
          Route.rows(
              VOLUME + "video/thumbnails", "videothumbnails", "videothumbnails", "1", "image"),
          Route.rows(VOLUME + "audio/albums", "audio_albums", null, "1", "albums"),
          Route.rows(VOLUME + "audio/albumart", "album_art", "album_art", "1", "image"),
          Route.rows(VOLUME + "audio/artists", "audio_artists", null, "1", "artists"),
          Route.readOnly(
              VOLUME + "audio/artists/(\\d+)/albums", "audio_albums", "artist_id = $1", "albums"),
          Route.rows(VOLUME + "audio/genres", "audio_genres", null, "1", "genre"),
          Route.readOnly(VOLUME + "audio/genres/(\\d+)/members", "audio", "genre_id = $1", "audio"),
          Route.readOnly(
              VOLUME + "audio/genres/all/members", "audio", "genre_id NOT NULL", "audio"),
          Route.readOnly(
              VOLUME + "audio/media/(\\d+)/genres",
              "audio_genres",
              "_id IN (SELECT genre_id FROM files WHERE _id = $1)",
              "genre"),
          Route.rows(
              VOLUME + "audio/playlists", "audio_playlists", "audio_playlists", "1", "playlist"),
          Route.rows(
              VOLUME + "audio/playlists/(-?\\d+)/members",
              "members",
              "audio_playlists_map",
              "playlist_id = $1",
              "audio"));

  private MediaTables() {}

  @SuppressWarnings("deprecation") // Old apps use playlists and thumbnails.
  static void create(Schema schema) {
    schema.table(
        "files",
        """
        is_pending=0 is_trashed=0 is_favorite=0 is_drm=0 is_download=0 is_music=0 is_ringtone=0
        is_alarm=0 is_notification=0 is_podcast=0 is_audiobook=0 is_recording=0 orientation=0
        volume_name='external_primary' generation_added=1 generation_modified=1 parent=0 duration=0
        artist='<unknown>' artist_id=2 artist_key='unknown' album='Music' album_id=2
        album_key='music' format storage_id name
        """,
        MediaStore.Files.FileColumns.class,
        MediaStore.Images.ImageColumns.class,
        MediaStore.Video.VideoColumns.class,
        Audio.AudioColumns.class,
        MediaStore.DownloadColumns.class);
    schema.table("thumbnails", "", MediaStore.Images.Thumbnails.class);
    schema.table("videothumbnails", "", MediaStore.Video.Thumbnails.class);
    schema.table("scanner", MediaStore.MEDIA_SCANNER_VOLUME);
    schema.table("album_art", "album_id _data");
    schema.table(
        "audio_playlists", "", Audio.PlaylistsColumns.class, MediaStore.MediaColumns.class);
    schema.table("audio_playlists_map", "audio_id playlist_id play_order");
    schema.view("images", List.of("files"), "files WHERE media_type = 1", "");
    schema.view("audio", List.of("files"), "files WHERE media_type = 2", "audio_id = _id");
    schema.view("video", List.of("files"), "files WHERE media_type = 3", "");
    schema.view(
        "members",
        List.of("audio_playlists_map", "audio"),
        "audio_playlists_map JOIN audio ON audio._id = audio_playlists_map.audio_id",
        "");
    schema.view(
        "audio_albums",
        List.of(),
        "audio WHERE is_music GROUP BY album_id",
        """
        _id = album_id
        album_id = album_id
        album = album
        album_key = album_key
        artist = artist
        artist_id = artist_id
        artist_key = artist_key
        numsongs = COUNT(*)
        numsongs_by_artist = COUNT(*)
        minyear = MIN(year)
        maxyear = MAX(year)
        """,
        Audio.AlbumColumns.class);
    schema.view(
        "audio_artists",
        List.of(),
        "audio WHERE is_music GROUP BY artist_id",
        """
        _id = artist_id
        artist = artist
        artist_key = artist_key
        number_of_albums = COUNT(DISTINCT album_id)
        number_of_tracks = COUNT(*)
        """);
    schema.view(
        "audio_genres",
        List.of(),
        "audio WHERE genre_id NOT NULL GROUP BY genre_id",
        "_id = genre_id\nname = genre");
  }

  static void tagSamples(Schema schema) {
    schema.run(
        """
        UPDATE files SET artist = 'Sample Artist', artist_id = 1, artist_key = 'sample artist',
          album = 'Sample Album', album_id = 1, album_key = 'sample album', year = 2025,
          genre = 'Sample Genre', genre_id = 1, track = substr(title, -1) WHERE is_music

        INSERT INTO audio_playlists (name) VALUES ('Sample Playlist')

        INSERT INTO audio_playlists_map (audio_id, playlist_id, play_order)
          SELECT _id, 1, track FROM files WHERE is_music
        """);
  }
}
