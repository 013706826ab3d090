(ns com.example.order-job
  (:import com.example.jobs.Snowflake))

(def statement (.createStatement (Snowflake/connect)))

(defprotocol Store
  (save! [store]))

(defrecord Orders []
  Store
  (save! [_] (.execute statement "select 'com.example.order-job.Orders.save!'")))

(defn load-orders! []
  (run! (fn [_] (.execute statement "select 'com.example.order-job.load-orders!'")) [1])
  (save! (Orders.)))

(defn ->due? [& _]
  (doall (for [_ [1]] (.execute statement "select 'com.example.order-job.->due?'"))))

(load-orders!)
(->due? 1)
